package plaza.cli.terminal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import plaza.engine.server.Server;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.render.terminal.Style;

/** Shows a server on standard error while it runs: live on a terminal, and in plain lines anywhere else. */
public final class ServerDisplay {
    private static final int PANEL_GAP_SECONDS = 1;
    private static final int LINE_GAP_SECONDS = 5;

    private final ObjectMapper json = new ObjectMapper();
    private final Server server;
    private final CompletableFuture<?> end;

    private ServerDisplay(Server server, CompletableFuture<?> end) {
        this.server = server;
        this.end = end;
    }

    /** Returns when {@code end} completes, and throws as its {@code join} does. */
    public static void showUntil(CommandSpec command, Server server, CompletableFuture<?> end) {
        PrintWriter err = command.commandLine().getErr();
        Style style = Styles.ofPanel(command);
        Optional<Panel> panel = Panel.on(err);
        // A reading waits for the tick, and a slow one must not keep the command from ending.
        Thread reader = new Thread(
                () -> {
                    ServerDisplay display = new ServerDisplay(server, end);
                    panel.ifPresentOrElse(
                            shown -> display.follow(style, PANEL_GAP_SECONDS, shown::show),
                            () -> display.follow(style, LINE_GAP_SECONDS, dashboard -> err.println(dashboard.line())));
                },
                "plaza-server-display");
        reader.setDaemon(true);
        reader.start();
        try {
            end.join();
        } finally {
            panel.ifPresent(Panel::close);
        }
    }

    private void follow(Style style, int gapSeconds, Consumer<ServerDashboard> show) {
        try {
            ServerDashboard dashboard = new ServerDashboard(server.url(), read(), style);
            long startNanos = System.nanoTime();
            while (!hasEndedAfter(gapSeconds)) {
                dashboard.add(read(), Duration.ofNanos(System.nanoTime() - startNanos));
                show.accept(dashboard);
            }
        } catch (RuntimeException failure) {
            // A server that stops in the middle of a reading never answers it.
            if (!end.isDone()) {
                throw failure;
            }
        }
    }

    private boolean hasEndedAfter(int seconds) {
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(seconds));
        return end.isDone();
    }

    private ServerStats read() {
        try {
            return ServerStats.of(server.url(), json.readValue(server.statsJson(), ObjectNode.class));
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("The server's own statistics are not JSON.", e);
        }
    }
}
