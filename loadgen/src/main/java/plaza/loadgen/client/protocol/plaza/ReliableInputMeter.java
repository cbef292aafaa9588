package plaza.loadgen.client.protocol.plaza;

import plaza.engine.internal.support.collections.LongRing;
import plaza.loadgen.client.meter.CohortRecorder;

/**
 * Times a session's reliable commands, which outlast a connection. The server confirms them as a frame arrives, and that
 * frame may never be drawn, so each is timed until the client applies any frame of that tick or a later one.
 */
final class ReliableInputMeter {

    private final InputMeter inputs;

    /** A tick and the last command that it had applied, for each confirmation that no applied frame has reached yet. */
    private final LongRing confirmations = new LongRing();

    ReliableInputMeter(CohortRecorder cohort) {

        inputs = new InputMeter(cohort);
    }

    void sent(long id, long scheduledNanos) {
        inputs.sent(id, scheduledNanos);
    }

    void confirmed(long id, long tick) {
        if (confirmations.size() == 2 * InputMeter.MAX_PENDING) {
            confirmations.removeFirst();
            confirmations.removeFirst();
        }
        confirmations.add(tick);
        confirmations.add(id);
    }

    void applied(long tick, long atNanos) {
        while (!confirmations.isEmpty() && confirmations.get(0) <= tick) {
            confirmations.removeFirst();
            inputs.reflected(confirmations.removeFirst(), atNanos);
        }
    }

    void endSession(long nowNanos) {

        confirmations.clear();
        inputs.abandon(nowNanos);
    }
}
