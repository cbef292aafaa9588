package plaza.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Turns SIGINT and SIGTERM into a request to stop, and holds the JVM's exit until the command has written what it has.
 * The JVM then exits with 130 or 143 by itself.
 */
final class Interruption implements AutoCloseable {
    /** Enough to have the clients leave a frozen server and to write the report. */
    private static final int PATIENCE_SECONDS = 30;

    private final CompletableFuture<Boolean> requested = new CompletableFuture<>();
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    private final Thread hook = new Thread(this::holdExit, "plaza-interruption");

    Interruption() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    boolean isRequested() {
        return requested.isDone();
    }

    CompletableFuture<Boolean> requested() {
        return requested;
    }

    @Override
    public void close() {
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
        requested.complete(true);
        finished.completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }
}
