package plaza.cli.process;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import plaza.engine.internal.watchdog.WorldCall;
import plaza.engine.internal.watchdog.WorldException;

/**
 * Ends the process when any thread runs out of memory. Left alone, a JVM with a full heap lives on without those
 * threads, and cannot even act on a signal. All that this needs is made beforehand, since nothing can be made then.
 */
public final class UncaughtFailureHandler implements Thread.UncaughtExceptionHandler {
    private final Class<OutOfMemoryError> fatal = OutOfMemoryError.class;
    private final Runtime runtime = Runtime.getRuntime();
    private final FileOutputStream err = new FileOutputStream(FileDescriptor.err);
    private final byte[] message =
            ("plaza: Out of memory. " + Failures.MEMORY_FIX + System.lineSeparator()).getBytes(StandardCharsets.UTF_8);

    @Override
    public synchronized void uncaughtException(Thread thread, Throwable failure) {
        if (!fatal.isInstance(failure)) {
            System.err.println("plaza: "
                    + WorldCall.ofAny(failure.getStackTrace())
                            .map(call -> WorldException.describe(call.world(), failure))
                            .orElse(Failures.OUR_BUG));
            failure.printStackTrace();
            return;
        }
        try {
            err.write(message);
        } catch (IOException nobodyListens) {
            // The exit code still tells.
        } finally {
            runtime.halt(Exit.TROUBLE);
        }
    }
}
