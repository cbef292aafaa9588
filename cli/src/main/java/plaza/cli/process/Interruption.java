package plaza.cli.process;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import plaza.loadgen.spec.server.StartDeadline;

/**
 * Turns SIGINT and SIGTERM into a request to stop, and holds the JVM's exit until the command has written what it has.
 * The JVM then exits with 130 or 143 by itself. The shell keeps SIGINT from the JVM, and calls {@link #requestAll}.
 */
public final class Interruption implements AutoCloseable {
    /** Enough to have the clients leave a frozen server and to write the report. */
    private static final Duration USUAL_PATIENCE = Duration.ofSeconds(30);

    private static final Set<Interruption> OPEN = ConcurrentHashMap.newKeySet();

    private final CompletableFuture<Boolean> requested = new CompletableFuture<>();
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    private final Thread hook = new Thread(this::holdExit, "plaza-interruption");

    private final Duration patience;

    public Interruption() {
        this(USUAL_PATIENCE);
    }

    /** Takes the longest time for which the exit is held. */
    public Interruption(Duration patience) {
        this.patience = patience;
        Runtime.getRuntime().addShutdownHook(hook);
        OPEN.add(this);
        // The shell interrupts the thread of a command that is not listening yet.
        if (Thread.interrupted()) {
            requested.complete(true);
        }
    }

    /** Asks whatever runs to stop, without ending the JVM. Says whether anything was listening. */
    public static boolean requestAll() {
        StartDeadline.onStopRequested();
        List<Interruption> listening = List.copyOf(OPEN);
        listening.forEach(interruption -> interruption.requested.complete(true));
        return !listening.isEmpty();
    }

    public boolean isRequested() {
        return requested.isDone();
    }

    CompletableFuture<Boolean> requested() {
        return requested;
    }

    /** Waits this long, or until a stop is requested. */
    public void await(long nanos) {
        requested.copy().completeOnTimeout(false, nanos, TimeUnit.NANOSECONDS).join();
    }

    @Override
    public void close() {
        OPEN.remove(this);
        finished.complete(true);
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyExiting) {
            // An exit code of the command's own must not overtake the signal's.
            while (true) {
                LockSupport.park();
            }
        }
    }

    private void holdExit() {
        StartDeadline.onStopRequested();
        requested.complete(true);
        finished.completeOnTimeout(false, patience.toSeconds(), TimeUnit.SECONDS)
                .join();
    }
}
