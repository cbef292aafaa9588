package plaza.engine.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads text files as editors and spreadsheets save them. */
public final class TextFiles {
    /** The largest array that every JVM allocates, less the byte that shows a file to be too long. */
    private static final int MAX_ARRAY_BYTES = Integer.MAX_VALUE - 9;

    private TextFiles() {}

    /**
     * The text of a file or pipe, or of standard input for {@code -}, with line feeds for line ends and no byte order
     * mark. It may be UTF-8, UTF-16, UTF-32 with a mark, or Windows-1252.
     *
     * @throws InputException if it cannot be read, is not text, or is longer than {@code maxBytes}
     */
    public static String read(Path file, long maxBytes) {
        try {
            return TextDecoder.decode(readBytes(file, (int) Math.min(maxBytes, MAX_ARRAY_BYTES)));
        } catch (IOException failure) {
            throw new InputException("Cannot read " + nameOf(file) + ": " + reasonFor(failure) + ".", failure);
        } catch (InputException mistake) {
            throw mistake.at("Cannot read " + nameOf(file));
        }
    }

    /** The file as messages name it. */
    public static String nameOf(Path file) {
        return isStandardInput(file) ? "standard input" : PlainText.of(file.toString());
    }

    /** Why a file operation failed, in words and without the path that the JDK gives in their place. */
    public static String reasonFor(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = failure instanceof FileSystemException onFile ? onFile.getReason() : failure.getMessage();
        return reason == null ? failure.getClass().getSimpleName() : PlainText.of(reason);
    }

    private static boolean isStandardInput(Path file) {
        return file.toString().equals("-");
    }

    private static byte[] readBytes(Path file, int maxBytes) throws IOException {
        if (isStandardInput(file)) {
            return readAtMost(System.in, maxBytes);
        }
        if (Files.isDirectory(file)) {
            throw new InputException("it is a folder. Name a file.");
        }
        if (Files.size(file) > maxBytes) {
            throw tooLarge(maxBytes);
        }
        try (InputStream in = Files.newInputStream(file)) {
            return readAtMost(in, maxBytes);
        }
    }

    private static byte[] readAtMost(InputStream in, int maxBytes) throws IOException {
        byte[] bytes = in.readNBytes(maxBytes + 1);
        if (bytes.length > maxBytes) {
            throw tooLarge(maxBytes);
        }
        return bytes;
    }

    private static InputException tooLarge(int maxBytes) {
        return new InputException("it is larger than the limit of " + Units.formatSize(maxBytes) + ".");
    }
}
