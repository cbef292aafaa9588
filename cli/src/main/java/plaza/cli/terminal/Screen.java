package plaza.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;

/**
 * Standard error on a terminal. Lines can be pinned below its text, and whatever is printed meanwhile goes above them.
 *
 * <p>The cursor rests on an empty line above the pinned ones. Erasing from there down is right however a resize has
 * rewrapped them, and whatever the terminal has echoed.
 */
public final class Screen extends PrintWriter {
    private static final String ERASE_BELOW = "\r\033[J";
    private static final String ERASE_RIGHT = "\033[K";
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";

    private final Surface surface;

    public Screen(PrintStream terminal) {
        this(new Surface(terminal));
    }

    private Screen(Surface surface) {
        super(surface.above(surface.terminal), true, UTF_8);
        this.surface = surface;
    }

    /** Another stream to the same terminal, whose text then goes above the pinned lines too. */
    public OutputStream above(OutputStream stream) {
        return surface.above(stream);
    }

    /** Replaces the pinned lines, which must fit the terminal with a line to spare. An empty list removes them. */
    void pin(List<String> lines) {
        surface.pin(lines);
    }

    private static final class Surface {
        private final PrintStream terminal;
        private List<String> pinned = List.of();
        private boolean isDrawn;
        private boolean isInMidLine;

        Surface(PrintStream terminal) {
            this.terminal = terminal;
        }

        OutputStream above(OutputStream stream) {
            return new FilterOutputStream(stream) {
                @Override
                public void write(int octet) throws IOException {
                    write(new byte[] {(byte) octet}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    print(stream, bytes, offset, length);
                }
            };
        }

        synchronized void pin(List<String> lines) {
            pinned = lines;
            if (lines.isEmpty()) {
                erase();
            }
            draw();
        }

        private synchronized void print(OutputStream stream, byte[] bytes, int offset, int length) throws IOException {
            if (length > 0) {
                erase();
                stream.write(bytes, offset, length);
                stream.flush();
                isInMidLine = bytes[offset + length - 1] != '\n';
                draw();
            }
        }

        private void erase() {
            if (isDrawn) {
                send(ERASE_BELOW);
                isDrawn = false;
            }
        }

        /** Each line overwrites its predecessor, since erasing them all first would flicker. */
        private void draw() {
            if (!pinned.isEmpty() && !isInMidLine) {
                String next = ERASE_RIGHT + "\r\n";
                send(WRAP_OFF + "\r" + next + String.join(next, pinned) + "\033[J\r\033[" + pinned.size() + "A"
                        + WRAP_ON);
                isDrawn = true;
            }
        }

        private void send(String text) {
            terminal.writeBytes(text.getBytes(UTF_8));
            terminal.flush();
        }
    }
}
