package plaza.cli.terminal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jline.nativ.CLibrary;

/** The size of the terminal on standard error. */
record TerminalSize(int columns, int rows) {
    private static final int STANDARD_ERROR = 2;
    /** For a terminal that has never been told its size, such as a serial line. */
    private static final TerminalSize USUAL = new TerminalSize(80, 24);

    /**
     * The window, unless this system cannot tell. JLine's {@code Terminal} would take over standard input, so only its
     * native library is asked.
     */
    static Optional<TerminalSize> measure() {
        try {
            CLibrary.WinSize size = new CLibrary.WinSize();
            CLibrary.ioctl(STANDARD_ERROR, CLibrary.TIOCGWINSZ, size);
            return Optional.of(size.ws_col > 0 && size.ws_row > 0 ? new TerminalSize(size.ws_col, size.ws_row) : USUAL);
        } catch (LinkageError noNativeLibrary) {
            return Optional.empty();
        }
    }

    /** False for a background job, which would draw over whatever the user is doing. Only Linux tells. */
    static boolean isOurs() {
        try {
            String stat = Files.readString(Path.of("/proc/self/stat"), StandardCharsets.ISO_8859_1);
            // After the name: state, parent, group, session, terminal, and the terminal's foreground group.
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", 7);
            return fields[5].equals(fields[2]) || fields[5].equals("-1");
        } catch (IOException notLinux) {
            return true;
        }
    }
}
