package plaza.loadgen.spec.server;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How long this process waits for a user's world. A request to stop is the whole process's, as a signal is. */
public final class StartDeadline {
    /** A system property, so that every child JVM has it too. */
    static final String PROPERTY = "plaza.worldPatienceSeconds";

    private static final int DEFAULT_SECONDS = 30;
    /** Lets a world that is only slow finish its call, so that the run still gives its partial report. */
    private static final long GRACE_NANOS = 3_000_000_000L;

    private static volatile @Nullable Long stopRequestedNanos;

    private StartDeadline() {}

    /** The longest that one call to a world may take, in a run that is meant to end. */
    public static Duration limit() {
        return Duration.ofSeconds(Integer.getInteger(PROPERTY, DEFAULT_SECONDS));
    }

    /** The user has asked to stop. */
    public static void onStopRequested() {
        stopRequestedNanos = System.nanoTime();
    }

    /** Whether a wait that has lasted this long should end because the user asked to stop, during it or just before. */
    public static boolean isEndedByUser(Duration waited) {
        Long requestedNanos = stopRequestedNanos;
        if (requestedNanos == null) {
            return false;
        }
        long sinceNanos = System.nanoTime() - requestedNanos;
        return sinceNanos > GRACE_NANOS && sinceNanos < waited.toNanos() + GRACE_NANOS;
    }
}
