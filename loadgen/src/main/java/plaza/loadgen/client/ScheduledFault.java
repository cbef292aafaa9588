package plaza.loadgen.client;

import java.util.random.RandomGenerator;
import plaza.loadgen.client.behaviour.ClientControls;
import plaza.loadgen.spec.workload.FaultSchedule;

/** Starts and ends the episodes of one of a client's faults. */
final class ScheduledFault {
    /** A fault at a random time leaves the client this long to join. One that comes once falls within as long again. */
    private static final long SETTLING_NANOS = 1_000_000_000;

    private final ClientControls controls;
    private final FaultSchedule fault;
    private final RandomGenerator random;
    private long startNanos;
    private boolean isActive;
    private int episodes;

    /** Starts no sooner than now, which is when the client was admitted. */
    ScheduledFault(
            ClientControls controls, FaultSchedule fault, RandomGenerator random, long joinNanos, long nowNanos) {
        this.controls = controls;
        this.fault = fault;
        this.random = random;
        long spreadNanos =
                fault.every() == null ? SETTLING_NANOS : fault.every().toNanos();
        long afterNanos = fault.after() == null
                ? SETTLING_NANOS + random.nextLong(spreadNanos)
                : fault.after().toNanos();
        startNanos = Math.max(nowNanos, joinNanos + afterNanos);
    }

    long nextDueNanos() {
        return isActive ? startNanos + fault.length().toNanos() : startNanos;
    }

    void runDue(long nowNanos) {
        while (nextDueNanos() <= nowNanos) {
            isActive =
                    !isActive && (fault.kind() == FaultSchedule.Kind.PAUSE || fault.kind() == FaultSchedule.Kind.SLOW);
            switch (fault.kind()) {
                case PAUSE -> controls.setPaused(isActive, nowNanos);
                case SLOW -> controls.setReadShare(isActive ? fault.readShare() : 1, nowNanos);
                case WEDGE -> controls.setReadShare(0, nowNanos);
                case CHURN -> controls.hangUp(nowNanos);
                case DRIFT -> controls.corruptMirror(random.nextLong(), episodes++ % 2 == 1, nowNanos);
            }
            if (!isActive) {
                startNanos = fault.every() == null
                        ? Long.MAX_VALUE
                        : startNanos + fault.every().toNanos();
            }
        }
    }
}
