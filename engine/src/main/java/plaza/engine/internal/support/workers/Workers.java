package plaza.engine.internal.support.workers;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The tick thread and its helpers. Each starts on its own share of a stage's chunks, which are neighbours and so read
 * the same data, and then takes what is left of the others'. The tick thread waits only for chunks that a helper has
 * begun, so a helper that is slow to wake delays nothing.
 */
public final class Workers implements StageExecutor, AutoCloseable {
    /** About as long as a chunk takes. */
    private static final int SPINS_BEFORE_SLEEP = 4000;

    /** Keeps each share's count in a cache line of its own. */
    private static final int STRIDE = 16;

    private final Thread[] helpers;
    private final int shares;
    private final AtomicIntegerArray unclaimed;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile boolean isClosed;
    private volatile Thread caller = Thread.currentThread();

    // Written before unclaimed is raised, and read only after a claim.
    private Stage stage = (worker, chunk) -> {};
    private int chunkCount;

    public Workers(int count) {
        shares = count;
        unclaimed = new AtomicIntegerArray(count * STRIDE);
        helpers = new Thread[count - 1];
        for (int i = 0; i < helpers.length; i++) {
            int worker = i + 1;
            helpers[i] = new Thread(() -> help(worker), "plaza-worker-" + worker);
            helpers[i].setDaemon(true);
            helpers[i].start();
        }
    }

    @Override
    public void run(int chunks, Stage next) {
        stage = next;
        chunkCount = chunks;
        caller = Thread.currentThread();
        unfinished.set(chunks);
        for (int share = 0; share < shares; share++) {
            unclaimed.set(share * STRIDE, startOf(share + 1) - startOf(share));
        }
        for (int i = 0; i < Math.min(helpers.length, chunks - 1); i++) {
            LockSupport.unpark(helpers[i]);
        }
        takeChunks(0);
        for (int spins = 0; unfinished.get() > 0; spins++) {
            if (spins < SPINS_BEFORE_SLEEP) {
                Thread.onSpinWait();
            } else {
                LockSupport.park(this);
            }
        }
        Throwable thrown = failure.getAndSet(null);
        if (thrown != null) {
            throw new IllegalStateException("A stage of the tick failed: " + thrown, thrown);
        }
    }

    @Override
    public void close() {
        isClosed = true;
        for (Thread helper : helpers) {
            LockSupport.unpark(helper);
        }
    }

    private void help(int worker) {
        while (!isClosed) {
            takeChunks(worker);
            LockSupport.park(this);
        }
    }

    private int startOf(int share) {
        return chunkCount * share / shares;
    }

    private void takeChunks(int worker) {
        for (int i = 0; i < shares; i++) {
            takeChunks(worker, (worker + i) % shares);
        }
    }

    private void takeChunks(int worker, int share) {
        for (int left = unclaimed.get(share * STRIDE); left > 0; left = unclaimed.get(share * STRIDE)) {
            if (unclaimed.compareAndSet(share * STRIDE, left, left - 1)) {
                try {
                    stage.run(worker, startOf(share + 1) - left);
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                }
                if (unfinished.decrementAndGet() == 0 && worker != 0) {
                    LockSupport.unpark(caller);
                }
            }
        }
    }
}
