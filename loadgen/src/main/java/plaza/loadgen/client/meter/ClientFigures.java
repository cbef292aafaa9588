package plaza.loadgen.client.meter;

import plaza.loadgen.client.recording.MessageRecorder;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;

/** Where one client adds the figures that a replay could not work out again, such as its bot's. A capture gets them too. */
public record ClientFigures(CohortRecorder cohort, MessageRecorder recorder) {
    public void count(Counter counter, long amount) {
        cohort.count(counter, amount);
        recorder.count(counter, amount);
    }

    public void record(Metric metric, long nanos) {
        cohort.record(metric, nanos);
        recorder.sample(metric, nanos, /* isOpen= */ false);
    }

    /** Records the length so far of something that never ended. */
    public void recordOpen(Metric metric, long nanos) {
        cohort.recordOpen(metric, nanos);
        recorder.sample(metric, nanos, /* isOpen= */ true);
    }
}
