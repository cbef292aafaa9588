package plaza.cli;

import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Model.CommandSpec;
import plaza.engine.server.Server;

/** Shows a server on standard error while it runs. */
final class ServerDisplay {
    private ServerDisplay() {}

    /** Returns when {@code end} completes, and throws as its {@code join} does. */
    static void showUntil(CommandSpec command, Server server, CompletableFuture<?> end) {
        end.join();
    }
}
