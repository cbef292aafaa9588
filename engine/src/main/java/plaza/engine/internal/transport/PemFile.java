package plaza.engine.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.FileMessages;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;

/** The labelled blocks of a PEM file. Any text around them is ignored. */
public record PemFile(String name, List<Block> blocks) {
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----((?s:.*?))-----(?:END \\1-----)?");

    /** What lies between a BEGIN line and its END line. */
    record Block(String label, String body) {
        /** Throws {@link IllegalArgumentException} if the body is not Base64. */
        byte[] der() {
            return Base64.getDecoder().decode(body.replaceAll("\\s", ""));
        }

        boolean isEncrypted() {
            return label.startsWith("ENCRYPTED") || body.contains("Proc-Type:");
        }

        @Override
        public String toString() {
            return label;
        }
    }

    static PemFile read(Path file) {
        return new PemFile(
                PlainText.of(file.toString()),
                BLOCK.matcher(textOf(file))
                        .results()
                        .map(match -> new Block(match.group(1), match.group(2)))
                        .toList());
    }

    /** A file's text, without a byte order mark. Throws {@link InputException} if it cannot be read. */
    public static String textOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it is larger than the limit of " + Units.formatSize(MAX_BYTES));
            }
            return new String(bytes, UTF_8).replace("\uFEFF", "");
        } catch (IOException e) {
            throw new InputException(
                    "Cannot read " + PlainText.of(file.toString()) + ": " + FileMessages.reasonFor(e) + ".", e);
        }
    }

    /** The blocks whose label ends so, of which there is at least one. */
    List<Block> require(String labelEnd) {
        List<Block> found = blocks.stream()
                .filter(block -> block.label().endsWith(labelEnd))
                .toList();
        if (found.isEmpty()) {
            throw new InputException(
                    "%s has no line -----BEGIN %s-----. Give PEM files, saved as ASCII or UTF-8: the certificate chain, and its private key."
                            .formatted(name, labelEnd));
        }
        return found;
    }
}
