package plaza.cli.process;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import plaza.engine.server.Server;
import plaza.engine.server.ServerBuilder;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.server.StartDeadline;
import plaza.loadgen.spec.server.WorldThread;

/** The life of {@code plaza serve}'s server, which ends on time or on request whatever its world does. */
public final class ServerLifecycle {
    private final @Nullable Duration duration;
    private final CompletableFuture<Boolean> parentGone;
    private final boolean isChild;

    public ServerLifecycle(@Nullable Duration duration, boolean isChild, Runnable onScratchRequest) {
        this.duration = duration;
        this.isChild = isChild;
        parentGone = isChild ? ParentProcess.departure(onScratchRequest) : new CompletableFuture<>();
    }

    /** How long the world may take to load, and then to start. A server with no end in view can wait. */
    public Duration startLimit() {
        if (isChild) {
            return StartDeadline.limit();
        }
        return duration == null
                ? ChronoUnit.FOREVER.getDuration()
                : duration.plus(StartDeadline.limit().dividedBy(3));
    }

    public Server start(ServerBuilder builder) {
        // The server gives its own warning of a slow start.
        try (WorldThread thread = new WorldThread(startLimit(), warning -> {})) {
            return thread.call(builder::start);
        }
    }

    /** Has {@code display} wait for the end that it is given, closes the server, and throws what stopped it, if anything. */
    public void serve(Server server, Interruption interruption, Consumer<CompletableFuture<?>> display) {
        CompletableFuture<Boolean> timeIsUp = new CompletableFuture<>();
        CompletableFuture<?> stopped = server.stopped().toCompletableFuture();
        try (server) {
            display.accept(CompletableFuture.anyOf(
                    duration == null
                            ? timeIsUp
                            : timeIsUp.completeOnTimeout(true, duration.toMillis(), TimeUnit.MILLISECONDS),
                    interruption.requested(),
                    parentGone,
                    stopped.handle((nothing, failure) -> true)));
            if (duration != null && !timeIsUp.isDone()) {
                server.closeAsInterrupted();
            }
        }
        try {
            stopped.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof InputException worldsFault
                    ? worldsFault
                    : new IllegalStateException("The server's tick failed, and it has stopped.", e.getCause());
        }
    }
}
