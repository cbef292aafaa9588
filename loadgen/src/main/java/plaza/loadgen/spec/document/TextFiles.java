package plaza.loadgen.spec.document;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ObjIntConsumer;
import plaza.engine.internal.support.text.FileMessages;
import plaza.engine.text.InputException;

/** Reads text files as editors and spreadsheets save them. */
public final class TextFiles {
    private TextFiles() {}

    /**
     * The text of a file or pipe, or of standard input for {@code -}, with line feeds for line ends and no byte order
     * mark. It may be UTF-8, UTF-16, UTF-32 or Windows-1252.
     *
     * @throws InputException if it cannot be read, is not text, or is longer than {@code maxBytes}
     */
    public static String read(Path file, long maxBytes) {
        StringBuilder text = new StringBuilder();
        forEachLine(
                file,
                maxBytes,
                Integer.MAX_VALUE,
                (line, number) -> text.append(number > 1 ? "\n" : "").append(line));
        return text.toString();
    }

    /**
     * Passes on each line of such a file with its number from 1, and holds only that line in memory. A mistake that
     * {@code action} throws is given the file and the line.
     */
    public static void forEachLine(Path file, long maxBytes, int maxLineCharacters, ObjIntConsumer<String> action) {
        int number = 1;
        try (InputStream opened = file.toString().equals("-") ? null : open(file, maxBytes)) {
            LineReader lines = new LineReader(requireNonNullElse(opened, System.in), maxBytes);
            for (; lines.hasLine(); number++) {
                action.accept(lines.readLine(maxLineCharacters), number);
            }
        } catch (CharacterCodingException damaged) {
            throw new InputException(
                    "Cannot read " + nameOf(file) + ": its text is damaged. Save it again as UTF-8.", damaged);
        } catch (IOException failure) {
            throw new InputException("Cannot read " + nameOf(file) + ": " + reasonFor(failure) + ".", failure);
        } catch (InputException mistake) {
            throw mistake.at(nameOf(file) + ":" + number);
        }
    }

    /** The file as messages name it. */
    public static String nameOf(Path file) {
        return FileMessages.nameOf(file);
    }

    /** Why a file operation failed, in words and without the path that the JDK gives in their place. */
    public static String reasonFor(IOException failure) {
        return FileMessages.reasonFor(failure);
    }

    private static InputStream open(Path file, long maxBytes) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException("it is a folder. Name a file");
        }
        LineReader.requireWithin(Files.size(file), maxBytes);
        return Files.newInputStream(file);
    }
}
