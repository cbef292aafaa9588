package plaza.loadgen.client.protocol.plaza;

import plaza.engine.internal.support.collections.LongRing;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;

/** Times commands from their scheduled send to the frame that reflects them. */
final class InputMeter {
    /** A client whose frames no longer apply must not remember its commands for ever. */
    static final int MAX_PENDING = 4096;
    /** At the end, a command younger than this is merely on its way, and says nothing about the server. */
    private static final long OVERDUE_NANOS = 1_000_000_000;

    private final CohortRecorder cohort;
    private final LongRing scheduledNanos = new LongRing();
    private long newestId;

    InputMeter(CohortRecorder cohort) {
        this.cohort = cohort;
    }

    void sent(long id, long atNanos) {
        if (scheduledNanos.size() == MAX_PENDING) {
            cohort.recordOpen(Metric.INPUT_LATENCY, atNanos - scheduledNanos.removeFirst());
        }
        scheduledNanos.add(atNanos);
        newestId = id;
        cohort.count(Counter.COMMANDS, 1);
    }

    void reflected(long lastCommand, long atNanos) {
        while (!scheduledNanos.isEmpty() && newestId - scheduledNanos.size() < lastCommand) {
            cohort.record(Metric.INPUT_LATENCY, atNanos - scheduledNanos.removeFirst());
        }
    }

    void abandon(long atNanos) {
        while (!scheduledNanos.isEmpty()) {
            long waited = atNanos - scheduledNanos.removeFirst();
            if (waited > OVERDUE_NANOS) {
                cohort.recordOpen(Metric.INPUT_LATENCY, waited);
            }
        }
    }
}
