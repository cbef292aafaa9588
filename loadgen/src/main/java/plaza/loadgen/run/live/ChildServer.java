package plaza.loadgen.run.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.server.ChildJvm;
import plaza.loadgen.spec.server.ChildMessage;
import plaza.loadgen.spec.server.ChildMessage.Kind;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.StartDeadline;
import plaza.loadgen.spec.server.WorldLog;

/**
 * A server in a JVM of its own, so that its CPU time and pauses stay apart from the generator's. It stops when its
 * standard input ends, and so never outlives this process, however that dies.
 */
public final class ChildServer implements AutoCloseable {
    private static final int STOP_PATIENCE_SECONDS = 4;
    private static final long GLANCE_MILLIS = 100;

    private final Process process;
    private final Thread errors;
    private final Thread messages;
    /** The first message that says whether the server has started. */
    private final CompletableFuture<ChildMessage> outcome = new CompletableFuture<>();

    private volatile CompletableFuture<String> scratchAnswer = new CompletableFuture<>();

    private ChildServer(Process process, String tag, Consumer<String> warnings) {
        this.process = process;
        errors = ChildJvm.forwardErrors(process);
        messages = new Thread(() -> read(tag, warnings), "plaza-server-messages");
        messages.setDaemon(true);
        messages.start();
    }

    /**
     * Starts {@code plaza serve} with this JVM's class path and flags, and waits until it listens.
     *
     * @param mainClass the class that runs plaza's commands
     * @param warnings takes each of the server's warnings, on any thread. What its world prints goes to standard error.
     */
    public static ChildServer start(String mainClass, ServerSpec spec, String token, Consumer<String> warnings) {
        String tag = UUID.randomUUID().toString();
        ProcessBuilder builder = describe(mainClass, spec, tag);
        builder.environment().put("PLAZA_TOKEN", token);
        try {
            ChildServer server = new ChildServer(builder.start(), tag, warnings);
            server.awaitListening();
            return server;
        } catch (IOException e) {
            throw new InputException(
                    "Cannot start a server in another JVM: " + e.getMessage()
                            + ". Run 'plaza serve', and give its URL.",
                    e);
        }
    }

    public Target target() {
        return Target.parse(outcome.join().text());
    }

    /** Lends a second server in the child's JVM, on which to warm it up without touching the real world. */
    void withScratchServer(Consumer<Target> use) {
        String url = toggleScratch();
        if (!url.isEmpty()) {
            try {
                use.accept(Target.parse(url));
            } finally {
                toggleScratch();
            }
        }
    }

    /** Gives the child's answer, which is empty if it has gone. */
    private String toggleScratch() {
        scratchAnswer = new CompletableFuture<>();
        try {
            process.getOutputStream().write(ChildMessage.TOGGLE_SCRATCH);
            process.getOutputStream().flush();
        } catch (IOException gone) {
            return "";
        }
        return scratchAnswer
                .completeOnTimeout("", STOP_PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    @Override
    public void close() {
        try {
            process.getOutputStream().close();
        } catch (IOException alreadyGone) {
            process.destroy();
        }
        if (process.onExit()
                .completeOnTimeout(process, STOP_PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            process.destroyForcibly().onExit().join();
        }
        ChildJvm.drain(messages);
        ChildJvm.drain(errors);
    }

    /** The child limits its own start, since only it can say where its world is stuck. */
    private void awaitListening() {
        long beganNanos = System.nanoTime();
        while (!outcome.thenApply(message -> true)
                .completeOnTimeout(false, GLANCE_MILLIS, TimeUnit.MILLISECONDS)
                .join()) {
            if (StartDeadline.isEndedByUser(Duration.ofNanos(System.nanoTime() - beganNanos))) {
                outcome.complete(new ChildMessage(Kind.FAILED, "The server was stopped before it listened."));
                process.destroyForcibly();
            }
        }
        if (outcome.join().kind() == Kind.FAILED) {
            close();
            throw new InputException(outcome.join().text());
        }
    }

    private void read(String tag, Consumer<String> warnings) {
        try {
            process.inputReader(UTF_8)
                    .lines()
                    .filter(line -> !line.isEmpty())
                    .forEach(line -> ChildMessage.parse(tag, line)
                            .ifPresentOrElse(message -> take(message, warnings), () -> System.err.println(line)));
        } catch (UncheckedIOException endedWithTheServer) {
            // Nothing more can come.
        } finally {
            outcome.complete(new ChildMessage(Kind.FAILED, "The server ended before it listened."));
        }
    }

    private void take(ChildMessage message, Consumer<String> warnings) {
        switch (message.kind()) {
            case WARNING -> WorldLog.split(message.text(), warnings);
            case LISTENING, FAILED -> outcome.complete(message);
            case SCRATCH_OPEN, SCRATCH_CLOSED -> scratchAnswer.complete(message.text());
        }
    }

    private static ProcessBuilder describe(String mainClass, ServerSpec spec, String tag) {
        ProcessBuilder builder =
                ChildJvm.running(List.of(mainClass, "serve", "--port=0", "--until-stdin-ends", "--parent-tag=" + tag));
        builder.command().addAll(spec.toArguments());
        if (Files.isExecutable(Path.of("/bin/sh"))) {
            // Ctrl-C reaches the whole process group, and the server must stay up for the partial report.
            builder.command().addAll(0, List.of("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "plaza"));
        }
        // The flags that these stand for are in the command already, or were never meant for the server.
        builder.environment().keySet().removeIf(name -> name.startsWith("PLAZA_"));
        return builder;
    }
}
