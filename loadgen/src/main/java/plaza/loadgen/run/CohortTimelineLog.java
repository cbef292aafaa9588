package plaza.loadgen.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import plaza.loadgen.client.CohortReading;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.report.model.CohortTimelineRecorder;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.spec.workload.Workload;

/** Sorts a run's readings into a timeline for each cohort. */
final class CohortTimelineLog {
    private final List<String> names;
    private final List<CohortTimelineRecorder> recorders;

    CohortTimelineLog(Workload workload) {
        names = workload.cohortNames();
        MetricSet measured = MetricSet.of(workload.protocol());
        recorders = names.stream()
                .map(name -> new CohortTimelineRecorder(measured, names.size()))
                .toList();
    }

    void add(List<GroupReading> readings, long startMillis, long endMillis) {
        forEachCohort(readings, (recorder, parts) -> {
            long connected = parts.stream().mapToLong(CohortReading::connected).sum();
            recorder.add(startMillis, endMillis, connected, figuresOf(parts));
        });
    }

    void addAftermath(List<GroupReading> readings) {
        forEachCohort(readings, (recorder, parts) -> recorder.addAftermath(figuresOf(parts)));
    }

    void addTo(Report.Builder report) {
        for (int i = 0; i < names.size(); i++) {
            report.cohortTimeline(names.get(i), recorders.get(i).timeline());
        }
    }

    /** Spans have times of their own, so they are added alike whenever they were read. */
    private void forEachCohort(
            List<GroupReading> readings, BiConsumer<CohortTimelineRecorder, List<CohortReading>> addFigures) {
        for (int i = 0; i < recorders.size(); i++) {
            List<CohortReading> parts = new ArrayList<>();
            for (GroupReading reading : readings) {
                CohortReading part = reading.cohorts().get(i);
                part.spans().forEach(recorders.get(i)::add);
                parts.add(part);
            }
            addFigures.accept(recorders.get(i), parts);
        }
    }

    private static List<Tally> figuresOf(List<CohortReading> parts) {
        return parts.stream().map(CohortReading::figures).toList();
    }
}
