package plaza.engine.internal.watchdog;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Watches the thread that calls a world, and warns when the world holds it. Keeps the JVM alive until it is closed. */
public final class Watchdog implements AutoCloseable {
    /** Twice the longest tick period, and more than a collector's usual pause. */
    private static final Duration STUCK_AFTER = Duration.ofSeconds(2);

    private static final long GLANCE_NANOS = 250_000_000;

    private final Consumer<String> warnings;
    private final Thread thread = new Thread(this::watch, "plaza-watchdog");
    private volatile @Nullable Thread caller;
    private volatile long enteredNanos;
    private volatile boolean isClosed;

    public Watchdog(Consumer<String> warnings) {
        this.warnings = warnings;
        thread.setDaemon(false);
        thread.start();
    }

    /** This thread begins a piece of work that may call the world. Any piece before it is over. */
    public void enter() {
        enteredNanos = System.nanoTime();
        caller = Thread.currentThread();
    }

    public void exit() {
        caller = null;
    }

    /** The work under way, if it has lasted too long. Any thread may ask. */
    public Optional<StuckCall> stuck() {
        Thread held = caller;
        long sinceNanos = enteredNanos;
        long lengthNanos = System.nanoTime() - sinceNanos;
        if (held == null || lengthNanos < STUCK_AFTER.toNanos()) {
            return Optional.empty();
        }
        StackTraceElement[] stack = held.getStackTrace();
        return caller == null || enteredNanos != sinceNanos
                ? Optional.empty()
                : Optional.of(new StuckCall(Duration.ofNanos(lengthNanos), WorldCall.ofHook(stack), List.of(stack)));
    }

    @Override
    public void close() {
        isClosed = true;
        LockSupport.unpark(thread);
    }

    /** Warns once of each piece of work, and once of each line, so a world that is always slow cannot flood the log. */
    private void watch() {
        Set<WorldCall> reportedPlaces = new HashSet<>();
        long reportedNanos = enteredNanos - 1;
        for (; !isClosed; LockSupport.parkNanos(GLANCE_NANOS)) {
            long sinceNanos = enteredNanos;
            Optional<StuckCall> stuck = sinceNanos == reportedNanos ? Optional.empty() : stuck();
            Optional<WorldCall> call = stuck.flatMap(StuckCall::call);
            if (call.isPresent()) {
                reportedNanos = sinceNanos;
                if (reportedPlaces.add(call.get())) {
                    warnings.accept(stuck.orElseThrow().describeWithStack());
                }
            }
        }
    }
}
