package plaza.loadgen.spec.server;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import plaza.engine.internal.watchdog.StuckCall;
import plaza.engine.internal.watchdog.Watchdog;
import plaza.engine.internal.watchdog.WorldException;

/** Runs work that calls a user's world on another thread, so that the caller can leave a world that never returns. */
public final class WorldThread implements AutoCloseable {
    private static final long POLL_MILLIS = 100;

    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("plaza-world", true));
    private final Watchdog watchdog;
    private final Duration limit;

    /** Takes the longest that the world may be stuck, and the place for a warning well before that. */
    public WorldThread(Duration limit, Consumer<String> warnings) {
        this.limit = limit;
        watchdog = new Watchdog(warnings);
    }

    /** Gives the work's result or its throw. Throws {@link WorldException} once {@link StartDeadline} has run out. */
    public <T> T call(Supplier<T> work) {
        return call(work, () -> {});
    }

    /** The same, with a check to run now and then meanwhile, which ends the wait by throwing. */
    public <T> T call(Supplier<T> work, Runnable check) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(() -> watched(work), thread);
        while (!result.handle((value, failure) -> true)
                .completeOnTimeout(false, POLL_MILLIS, TimeUnit.MILLISECONDS)
                .join()) {
            check.run();
            Optional<StuckCall> stuck = watchdog.stuck();
            if (stuck.flatMap(StuckCall::call).isPresent()) {
                failIfOverdue(stuck.orElseThrow());
            }
        }
        try {
            return result.join();
        } catch (CompletionException wrapper) {
            if (wrapper.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapper.getCause() instanceof RuntimeException failure ? failure : wrapper;
        }
    }

    /** Work that calls the world many times says so before each, since the limit is for one. */
    public void onProgress() {
        watchdog.enter();
    }

    @Override
    public void close() {
        watchdog.close();
        thread.shutdownNow();
    }

    private <T> T watched(Supplier<T> work) {
        watchdog.enter();
        try {
            return work.get();
        } finally {
            watchdog.exit();
        }
    }

    private void failIfOverdue(StuckCall stuck) {
        if (StartDeadline.isEndedByUser(stuck.length())) {
            throw new WorldException(stuck.describe());
        }
        if (stuck.length().compareTo(limit) > 0) {
            throw new WorldException(stuck.describe() + " If it needs longer, set PLAZA_JAVA_OPTS=-D"
                    + StartDeadline.PROPERTY + "=SECONDS.");
        }
    }
}
