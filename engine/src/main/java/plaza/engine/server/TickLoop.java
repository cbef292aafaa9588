package plaza.engine.server;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.Engine;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.watchdog.StuckCall;
import plaza.engine.internal.watchdog.Watchdog;
import plaza.engine.internal.watchdog.WorldException;
import plaza.engine.internal.wire.Close;

/** The thread that runs the engine's ticks on schedule, and lets other threads look at it between them. */
final class TickLoop {
    private static final long GLANCE_MILLIS = 50;
    /** How long the last tick may take before a stop goes on without it. */
    private static final Duration LAST_TICK_PATIENCE = Duration.ofSeconds(5);
    /** Likewise for closing the sessions, in which a world may be saving each player. */
    private static final Duration LEAVING_PATIENCE = Duration.ofSeconds(10);

    private final Engine engine;
    private final Watchdog watchdog;
    private final LongSupplier clockNanos;
    private final Consumer<Throwable> onFailure;
    /** Fair, so that statistics can be read from a server whose ticks run back to back. */
    private final Lock lock = new ReentrantLock(true);

    private final Thread thread = new Thread(this::run, "plaza-tick");
    private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    private volatile boolean isStopping;
    private volatile Duration patience = LAST_TICK_PATIENCE;

    TickLoop(Engine engine, Watchdog watchdog, LongSupplier clockNanos, Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
        this.engine = engine;
        this.watchdog = watchdog;
        this.clockNanos = clockNanos;
    }

    /** The watchdog keeps the JVM alive in this thread's place, since a world can hold this one for ever. */
    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** Completes when the ticks have ended and every session is closed: exceptionally, if a tick threw or was given up. */
    CompletableFuture<@Nullable Void> ended() {
        return ended;
    }

    Optional<StuckCall> stuck() {
        return watchdog.stuck();
    }

    /** Waits a while for {@link #ended}, and says whether it is complete. */
    boolean endsWithin(long millis) {
        return ended.handle((nothing, failure) -> true)
                .completeOnTimeout(false, millis, TimeUnit.MILLISECONDS)
                .join();
    }

    /** Throws on the tick thread, which a method that waits for ticks would hold up for ever. */
    void requireAnotherThread(String method) {
        if (thread.equals(Thread.currentThread())) {
            throw new IllegalStateException(
                    method + "() waits for the tick, so a world must call it on another thread.");
        }
    }

    /** Returns once {@link #ended} is complete. */
    void stop() {
        isStopping = true;
        LockSupport.unpark(thread);
        while (!endsWithin(GLANCE_MILLIS)) {
            stuck().filter(stuck -> stuck.length().compareTo(patience) > 0).ifPresent(this::giveUp);
        }
    }

    Snapshot snapshot(long closedAfter) {
        return read(() -> engine.snapshot(closedAfter));
    }

    /** Reads figures between two ticks, or as they stand in a tick that is stuck. */
    <T> T read(Supplier<T> figures) {
        try {
            while (!lock.tryLock(GLANCE_MILLIS, TimeUnit.MILLISECONDS)) {
                if (stuck().isPresent()) {
                    return readStuckTick(figures);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnreadableTickException("The wait for the tick was interrupted.", e);
        }
        try {
            return figures.get();
        } finally {
            lock.unlock();
        }
    }

    /** A stuck tick changes little. One that moves on meanwhile can spoil the reading. */
    private static <T> T readStuckTick(Supplier<T> figures) {
        try {
            return figures.get();
        } catch (RuntimeException tickMovedOn) {
            throw new UnreadableTickException("The tick is changing the figures. Ask again.", tickMovedOn);
        }
    }

    private void giveUp(StuckCall stuck) {
        ended.completeExceptionally(new WorldException(stuck.describe() + " The server has stopped without it."));
        watchdog.close();
        thread.interrupt();
    }

    private void run() {
        try (watchdog) {
            runUntilStopped();
        }
    }

    private void runUntilStopped() {
        try {
            while (!isStopping) {
                tickOrWait();
            }
            closeSessions(new Close(Close.SHUTTING_DOWN, "the server is shutting down"));
            ended.complete(null);
        } catch (Throwable e) {
            try {
                if (!ended.isDone()) {
                    onFailure.accept(e);
                    closeSessions(new Close(Close.OUR_FAULT, "the server failed"));
                }
            } finally {
                ended.completeExceptionally(e);
            }
        }
    }

    private void tickOrWait() {
        long waitNanos = engine.nextTickNanos() - clockNanos.getAsLong();
        if (waitNanos > 0) {
            LockSupport.parkNanos(waitNanos);
            return;
        }
        lock.lock();
        watchdog.enter();
        try {
            engine.tick(clockNanos.getAsLong());
        } finally {
            watchdog.exit();
            lock.unlock();
        }
    }

    private void closeSessions(Close close) {
        patience = LEAVING_PATIENCE;
        lock.lock();
        watchdog.enter();
        try {
            engine.closeSessions(close);
        } finally {
            watchdog.exit();
            lock.unlock();
        }
    }
}
