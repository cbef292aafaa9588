package plaza.loadgen.client.meter;

import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Metric;

/** Something with a start and an end, which is recorded even if the end never comes. */
public final class Span {
    private final CohortRecorder cohort;
    private final Metric metric;
    private final boolean isSpanned;
    private boolean isOpen;
    private long startNanos;

    public Span(CohortRecorder cohort, Metric metric) {
        this.cohort = cohort;
        this.metric = metric;
        isSpanned = metric.is(Instrument.Trait.SPANNED);
    }

    /** Starts it, unless it has started already. */
    public void open(long atNanos) {
        if (!isOpen) {
            isOpen = true;
            startNanos = atNanos;
        }
    }

    public void close(long atNanos) {
        end(atNanos, false);
    }

    /** Records its length so far, as open. */
    public void abandon(long atNanos) {
        end(atNanos, true);
    }

    public void cancel() {
        isOpen = false;
    }

    private void end(long atNanos, boolean isAbandoned) {
        if (!isOpen) {
            return;
        }
        isOpen = false;
        if (isSpanned) {
            cohort.recordSpan(metric, startNanos, atNanos, isAbandoned);
        } else if (isAbandoned) {
            cohort.recordOpen(metric, atNanos - startNanos);
        } else {
            cohort.record(metric, atNanos - startNanos);
        }
    }
}
