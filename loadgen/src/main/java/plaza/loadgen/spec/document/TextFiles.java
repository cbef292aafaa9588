package plaza.loadgen.spec.document;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ObjIntConsumer;
import plaza.engine.internal.support.text.FileMessages;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;

/** Reads text files as editors and spreadsheets save them. */
public final class TextFiles {
    private TextFiles() {}

    /**
     * The text of a file or pipe, or of standard input for {@code -}, with line feeds for line ends and no byte order
     * mark. It may be UTF-8, UTF-16, UTF-32 with a mark, or Windows-1252.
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
        try (InputStream in = open(file, maxBytes)) {
            for (TextDecoder text = new TextDecoder(in); text.hasLine(); number++) {
                action.accept(text.readLine(maxLineCharacters), number);
            }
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

    private static boolean isStandardInput(Path file) {
        return file.toString().equals("-");
    }

    private static InputStream open(Path file, long maxBytes) throws IOException {
        if (isStandardInput(file)) {
            return new Limited(System.in, maxBytes, false);
        }
        if (Files.isDirectory(file)) {
            throw new IOException("it is a folder. Name a file");
        }
        requireWithin(Files.size(file), maxBytes);
        return new Limited(Files.newInputStream(file), maxBytes, true);
    }

    private static void requireWithin(long bytes, long maxBytes) throws IOException {
        if (bytes > maxBytes) {
            throw new IOException("it is larger than the limit of " + Units.formatSize(maxBytes));
        }
    }

    /** A pipe tells its size only by being read. */
    private static final class Limited extends InputStream {
        private final InputStream in;
        private final long maxBytes;
        private final boolean ownsStream;
        private long bytesRead;

        Limited(InputStream in, long maxBytes, boolean ownsStream) {
            this.in = in;
            this.maxBytes = maxBytes;
            this.ownsStream = ownsStream;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            bytesRead += Math.max(0, count);
            requireWithin(bytesRead, maxBytes);
            return count;
        }

        @Override
        public void close() throws IOException {
            if (ownsStream) {
                in.close();
            }
        }
    }
}
