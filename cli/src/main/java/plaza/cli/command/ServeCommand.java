package plaza.cli.command;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import plaza.cli.flags.CaptureFlags;
import plaza.cli.flags.CommandPart;
import plaza.cli.flags.ServerFlags;
import plaza.cli.flags.TokenFlags;
import plaza.cli.process.Exit;
import plaza.cli.process.Interruption;
import plaza.cli.process.ParentProcess;
import plaza.cli.process.ServerLifecycle;
import plaza.cli.terminal.ServerDisplay;
import plaza.engine.internal.support.text.Faults;
import plaza.engine.server.Server;
import plaza.engine.server.ServerBuilder;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.spec.server.ChildMessage;
import plaza.loadgen.spec.server.ChildMessage.Kind;
import plaza.loadgen.spec.server.ScratchServer;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;

@Command(
        name = "serve",
        description = "Serve a world over WebSocket, TCP, UDP and HTTP, all on one port.",
        footer = {
            "  plaza serve",
            "  plaza serve --world crowd --port 0 -o EnterBudgetPerFrame=100",
            "  plaza serve --host 0.0.0.0 --token-file token --tls-cert c.pem --tls-key k.pem"
        })
final class ServeCommand extends CommandPart implements Callable<Integer> {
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

    @Option(
            names = "--tls-key",
            paramLabel = "FILE",
            description = "The certificate's private key, as PEM. Default: the one in --tls-cert's file.")
    @Nullable
    Path key;

    @Option(names = "--tls-only", description = "Refuse ws://, http:// and tcp://, and do not listen for UDP.")
    boolean isTlsOnly;

    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            description = "Let browser pages of this other origin connect, or of any with '*'. Repeatable.")
    List<String> origins = new ArrayList<>();

    @Option(
            names = "--client-map",
            description =
                    "Let the viewer, and so any player, see roughly where all the clients are. Default: only in a built-in world.")
    boolean showsClientMap;

    @Option(names = "--until-stdin-ends", hidden = true)
    boolean isChild;

    /** With this, the address, warnings and a failure to start go to the parent as messages. */
    @Option(names = "--parent-tag", hidden = true)
    @Nullable
    String parentTag;

    @Override
    public Integer call() {
        ScratchServer scratch = new ScratchServer(serverFlags::resolve);
        ServerLifecycle run = new ServerLifecycle(duration, isChild, () -> {
            ChildMessage answer = scratch.toggle();
            tellParent(answer.kind(), answer.text());
        });
        try (Interruption interruption = new Interruption()) {
            Server server;
            try {
                server = run.start(describeServer(run.startLimit()));
            } catch (InputException failure) {
                if (!tellParent(Kind.FAILED, failure.getMessage())) {
                    throw failure;
                }
                return Exit.TROUBLE;
            }
            run.serve(server, interruption, end -> show(server, end));
            capture.exitIfReaderLeft();
            return server.captureFailure().isPresent() ? Exit.TROUBLE : Exit.OK;
        }
    }

    private void show(Server server, CompletableFuture<?> end) {
        if (!tellParent(Kind.LISTENING, server.url())) {
            out().println("listening on " + server.url());
        }
        if (isChild) {
            end.join();
        } else {
            err().println("the viewer is at " + viewerUrl(server));
            ServerDisplay.showUntil(command(), server, end);
        }
    }

    /** A browser refuses to open the address that stands for every interface. */
    private static String viewerUrl(Server server) {
        return server.url().replaceFirst("ws", "http").replaceFirst("//(0\\.0\\.0\\.0|\\[::]):", "//localhost:");
    }

    @Override
    public void warn(String warning) {
        if (!tellParent(Kind.WARNING, warning)) {
            super.warn(Faults.plain(warning));
        }
    }

    /** Says whether there is a parent to tell. */
    private boolean tellParent(Kind kind, String text) {
        if (parentTag != null) {
            new ParentProcess(out(), parentTag).tell(kind, text);
        }
        return parentTag != null;
    }

    private ServerBuilder describeServer(Duration loadLimit) {
        ServerSpec server = serverFlags.resolve();
        ServerBuilder builder = Server.of(Worlds.create(server, loadLimit))
                .settings(Worlds.settingsOf(server))
                .options(server.options())
                .host(host)
                .port(port)
                .token(token.resolve())
                .warnings(this::warn)
                .onCaptureReaderLeft(capture::onReaderLeft);
        capture.settings(() -> RunMetadata.of(server)).ifPresent(builder::capture);
        origins.forEach(builder::allowOrigin);
        if (showsClientMap || !Worlds.isUsersClass(server)) {
            builder.showClientMap();
        }
        if (certificate != null) {
            builder.tls(certificate, requireNonNullElse(key, certificate));
        } else if (key != null || isTlsOnly) {
            throw new InputException(
                    (isTlsOnly ? "--tls-only" : "--tls-key") + " needs a certificate. Give one with --tls-cert.");
        }
        return isTlsOnly ? builder.tlsOnly() : builder;
    }
}
