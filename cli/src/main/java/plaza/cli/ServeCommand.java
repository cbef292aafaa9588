package plaza.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import plaza.engine.server.Server;
import plaza.engine.server.ServerBuilder;
import plaza.engine.text.InputException;
import plaza.engine.text.PlainText;
import plaza.loadgen.capture.RunFacts;
import plaza.loadgen.server.ServerSpec;
import plaza.loadgen.server.Worlds;

@Command(
        name = "serve",
        description = "Serve a world over WebSocket, TCP, UDP and HTTP, all on one port.",
        footer = {
            "  plaza serve",
            "  plaza serve --world crowd --port 0 -o EnterBudgetPerFrame=100",
            "  plaza serve --host 0.0.0.0 --token-file token --tls-cert c.pem --tls-key k.pem"
        })
final class ServeCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "The address to listen on. Default: 127.0.0.1.")
    String host = "127.0.0.1";

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The port for every transport; 0 picks a free one. Default: 7700.")
    int port = 7700;

    @Mixin
    ServerFlags serverFlags;

    @Option(names = "--duration", paramLabel = "D", description = "Stop after this long. Default: when interrupted.")
    @Nullable
    Duration duration;

    @Mixin
    TokenFlags token;

    @Mixin
    CaptureFlags capture;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Also serve wss:// and https://, with this PEM certificate chain.")
    @Nullable
    Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's private key, as PEM in PKCS#8.")
    @Nullable
    Path key;

    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            description = "Let browser pages of this other origin connect, or of any with '*'. Repeatable.")
    List<String> origins = new ArrayList<>();

    @Option(names = "--until-stdin-ends", hidden = true)
    boolean isChild;

    @Override
    public Integer call() {
        ServerBuilder builder = describeServer();
        try (Interruption interruption = new Interruption()) {
            Server server = builder.start();
            serve(server, interruption);
            return server.captureFailure().isPresent() ? Exit.TROUBLE : Exit.OK;
        }
    }

    private void serve(Server server, Interruption interruption) {
        try (server) {
            spec.commandLine().getOut().println("listening on " + server.url());
            CompletableFuture<Boolean> end = interruption.requested().copy();
            if (duration != null) {
                end = end.completeOnTimeout(true, duration.toMillis(), TimeUnit.MILLISECONDS);
            }
            if (isChild) {
                completeAtEndOfInput(end);
            }
            CompletableFuture<?> over =
                    CompletableFuture.anyOf(end, server.stopped().toCompletableFuture());
            if (isChild) {
                over.join();
            } else {
                ServerDisplay.showUntil(spec, server, over);
            }
        } catch (CompletionException e) {
            throw new IllegalStateException("The server's tick failed, and it has stopped.", e.getCause());
        }
    }

    private ServerBuilder describeServer() {
        ServerSpec server = serverFlags.resolve();
        PrintWriter err = spec.commandLine().getErr();
        ServerBuilder builder = Server.of(Worlds.create(server))
                .settings(Worlds.settingsOf(server))
                .options(server.options())
                .host(host)
                .port(port)
                .token(token.resolve())
                .warnings(warning -> err.println("warning: " + PlainText.of(warning)));
        capture.settings(() -> RunFacts.of(server)).ifPresent(builder::capture);
        origins.forEach(builder::allowOrigin);
        if ((certificate == null) != (key == null)) {
            throw new InputException("--tls-cert and --tls-key go together. Give both.");
        }
        return certificate == null || key == null ? builder : builder.tls(certificate, key);
    }

    private static void completeAtEndOfInput(CompletableFuture<Boolean> end) {
        Thread watcher = new Thread(
                () -> {
                    try {
                        System.in.transferTo(OutputStream.nullOutputStream());
                    } catch (IOException sameAsItsEnd) {
                        // Either way the parent is gone.
                    }
                    end.complete(true);
                    // A world that is stuck in its tick would keep a graceful stop waiting for ever.
                    CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS)
                            .execute(() -> Runtime.getRuntime().halt(Exit.TROUBLE));
                },
                "plaza-parent-watch");
        watcher.setDaemon(true);
        watcher.start();
    }
}
