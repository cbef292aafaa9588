package plaza.cli.terminal;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps a dashboard on the screen. It draws on a thread of its own, so that a slow terminal never holds a run up. */
final class Panel implements AutoCloseable {
    /** How soon new figures or a resize show. With neither, a glance costs one system call. */
    private static final long GLANCE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final Screen screen;
    private final Thread painter = new Thread(this::paintUntilClosed, "plaza-display");
    /** Also covers an exit that closes nothing, such as a signal to a command that does not wait for one. */
    private final Thread hook = new Thread(this::takeDown, "plaza-display-exit");

    private volatile @Nullable Dashboard dashboard;
    private volatile boolean hasNews;
    private volatile boolean isClosed;

    private Panel(Screen screen) {
        this.screen = screen;
    }

    /** A panel, if {@code err} is a terminal that can show one. */
    static Optional<Panel> on(PrintWriter err) {
        if (!(err instanceof Screen screen)
                || !TerminalSize.isOurs()
                || TerminalSize.measure().isEmpty()) {
            return Optional.empty();
        }
        Panel panel = new Panel(screen);
        try {
            Runtime.getRuntime().addShutdownHook(panel.hook);
        } catch (IllegalStateException alreadyExiting) {
            return Optional.empty();
        }
        panel.painter.setDaemon(true);
        panel.painter.start();
        return Optional.of(panel);
    }

    void show(Dashboard changed) {
        dashboard = changed;
        hasNews = true;
    }

    @Override
    public void close() {
        takeDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyExiting) {
            // The hook finds nothing left to do.
        }
    }

    private void paintUntilClosed() {
        TerminalSize painted = null;
        while (!isClosed) {
            LockSupport.parkNanos(GLANCE_NANOS);
            Dashboard shown = dashboard;
            TerminalSize window = TerminalSize.measure().orElseThrow();
            if (shown != null && (hasNews || !window.equals(painted))) {
                hasNews = false;
                painted = window;
                // The cursor has a row of its own, and terminals differ on what a full last column does.
                int columns = window.columns() - 1;
                paint(Layout.fit(shown.blocks(columns), columns, window.rows() - 1));
            }
        }
    }

    private synchronized void paint(List<String> lines) {
        if (!isClosed) {
            screen.pin(TerminalSize.isOurs() ? lines : List.of());
        }
    }

    private synchronized void takeDown() {
        if (!isClosed) {
            isClosed = true;
            screen.pin(List.of());
        }
    }
}
