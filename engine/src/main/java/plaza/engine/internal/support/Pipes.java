package plaza.engine.internal.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tells a reader that has left from a full disk. The JDK gives no error number, and translates its messages. */
public final class Pipes {
    private static final int FILE_TYPE_BITS = 0xF000;
    private static final int FIFO = 0x1000;
    private static final int SOCKET = 0xC000;

    private Pipes() {}

    /** Whether the file, or standard output for {@code -}, is a pipe. Writing to one fails only when its reader has left. */
    public static boolean isPipe(Path file) {
        try {
            Path actual = file.toString().equals("-") ? Path.of("/dev/stdout") : file;
            int type = (int) Files.getAttribute(actual, "unix:mode") & FILE_TYPE_BITS;
            return type == FIFO || type == SOCKET;
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException missingOrNotUnix) {
            return false;
        }
    }
}
