package plaza.engine.server;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.core.Engine;
import plaza.engine.stats.Snapshot;
import plaza.engine.wire.Close;

/** The thread that runs the engine's ticks on schedule, and lets other threads look at it between them. */
final class Ticker {
    private final Engine engine;
    private final LongSupplier clockNanos;
    private final Consumer<Throwable> onFailure;
    /** Fair, so that statistics can be read from a server whose ticks run back to back. */
    private final Lock lock = new ReentrantLock(true);

    private final Thread thread = new Thread(this::run, "plaza-tick");
    private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    private volatile boolean isStopping;

    Ticker(Engine engine, LongSupplier clockNanos, Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
        this.engine = engine;
        this.clockNanos = clockNanos;
    }

    void start() {
        thread.setDaemon(false);
        thread.start();
    }

    /** Completes when the ticks have ended and every session is closed: exceptionally, if a tick threw. */
    CompletableFuture<@Nullable Void> ended() {
        return ended;
    }

    void stop() {
        isStopping = true;
        LockSupport.unpark(thread);
    }

    Snapshot snapshot(long closedAfter) {
        lock.lock();
        try {
            return engine.snapshot(closedAfter);
        } finally {
            lock.unlock();
        }
    }

    private void run() {
        try {
            while (!isStopping) {
                tickOrWait();
            }
            closeSessions(new Close(Close.SHUTTING_DOWN, "the server is shutting down"));
            ended.complete(null);
        } catch (Throwable e) {
            try {
                onFailure.accept(e);
                closeSessions(new Close(Close.OUR_FAULT, "the server failed"));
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
        try {
            engine.tick(clockNanos.getAsLong());
        } finally {
            lock.unlock();
        }
    }

    private void closeSessions(Close close) {
        lock.lock();
        try {
            engine.closeSessions(close);
        } finally {
            lock.unlock();
        }
    }
}
