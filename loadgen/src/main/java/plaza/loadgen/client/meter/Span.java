package plaza.loadgen.client.meter;

import plaza.loadgen.report.model.Metric;

/** Something with a start and an end, which is recorded even if the end never comes. */
final class Span {
    private final CohortRecorder ledger;
    private final Metric metric;
    private boolean isOpen;
    private long startNanos;

    Span(CohortRecorder ledger, Metric metric) {
        this.ledger = ledger;
        this.metric = metric;
    }

    /** Starts it, unless it has started already. */
    void open(long atNanos) {
        if (!isOpen) {
            isOpen = true;
            startNanos = atNanos;
        }
    }

    void close(long atNanos) {
        if (isOpen) {
            isOpen = false;
            ledger.record(metric, atNanos - startNanos);
        }
    }

    /** Records its length so far, as open. */
    void abandon(long atNanos) {
        if (isOpen) {
            isOpen = false;
            ledger.recordOpen(metric, atNanos - startNanos);
        }
    }

    void cancel() {
        isOpen = false;
    }
}
