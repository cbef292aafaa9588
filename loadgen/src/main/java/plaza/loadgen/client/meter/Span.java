package plaza.loadgen.client.meter;

import plaza.loadgen.report.model.Metric;

/** Something with a start and an end, which is recorded even if the end never comes. */
public final class Span {
    private final CohortRecorder cohort;
    private final Metric metric;
    private boolean isOpen;
    private long startNanos;

    public Span(CohortRecorder cohort, Metric metric) {
        this.cohort = cohort;
        this.metric = metric;
    }

    /** Starts it, unless it has started already. */
    public void open(long atNanos) {
        if (!isOpen) {
            isOpen = true;
            startNanos = atNanos;
        }
    }

    public void close(long atNanos) {
        if (isOpen) {
            isOpen = false;
            cohort.record(metric, atNanos - startNanos);
        }
    }

    /** Records its length so far, as open. */
    public void abandon(long atNanos) {
        if (isOpen) {
            isOpen = false;
            cohort.recordOpen(metric, atNanos - startNanos);
        }
    }

    public void cancel() {
        isOpen = false;
    }
}
