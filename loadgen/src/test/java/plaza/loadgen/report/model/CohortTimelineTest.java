package plaza.loadgen.report.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Transport;
import plaza.loadgen.report.json.ReportReader;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

class CohortTimelineTest {
    @Test
    void aSimulatedRunTellsWhenEachCohortSufferedAndReadsBackWhole() {
        Report report = Simulation.run(
                ServerSpec.defaults().withEntities(3000),
                Workload.defaults()
                        .withStages(Stages.of(3, null, Duration.ofSeconds(22)))
                        .withCohorts(Cohort.parseMix("healthy=1,hidden=1,wedged=1", List.of())),
                Transport.TCP,
                Supervisor.NONE);

        assertThat(report.cohortTimelines()).containsOnlyKeys("healthy", "hidden", "wedged");
        assertThat(timelineOf(report, "healthy").spans()).isEmpty();
        assertThat(timelineOf(report, "wedged").intervals())
                .extracting(Interval::connected)
                .contains(1L)
                .endsWith(0L);
        // A client wedges within 2 s of its connect, and is closed once it has been stalled for 3 s.
        assertThat(longestStallOf(report, "wedged").startMillis()).isBetween(1000L, 5000L);
        // A hidden client's stall ends as it wakes, and so does its mirror.
        long wokeMillis = longestStallOf(report, "hidden").endMillis();
        assertThat(timelineOf(report, "hidden").intervals())
                .anyMatch(interval -> interval.count(Counter.REBUILDS) == 1
                        && Math.abs(interval.startMillis() + 500 - wokeMillis) < 700);
        report.cohorts().forEach((name, cohort) -> {
            assertThat(sumOf(timelineOf(report, name), CohortTimeline.CLOSES)).isEqualTo(cohort.closeCount());
            assertThat(sumOf(timelineOf(report, name), Counter.REBUILDS)).isEqualTo(cohort.count(Counter.REBUILDS));
        });
        String written = ReportWriter.write(report);
        assertThat(ReportWriter.write(ReportReader.parse(written))).isEqualTo(written);
    }

    @Test
    void manyCohortsShareABoundedNumberOfIntervals() {
        CohortTimelineRecorder recorder = new CohortTimelineRecorder(MetricSet.OF_PLAZA, 256);
        Tally second = new Tally();
        second.add(Counter.REBUILDS, 1);
        for (long millis = 0; millis < 200_000; millis += 1000) {
            recorder.add(millis, millis + 1000, 1, List.of(second));
        }
        recorder.addAftermath(List.of(second));
        CohortTimeline.Part part = new CohortTimeline.Part(recorder.timeline(), 0);

        CohortTimeline twice = CohortTimeline.sideBySide(List.of(part, part), 256);

        assertThat(List.of(recorder.timeline(), twice))
                .allSatisfy(timeline -> assertThat(timeline.intervals()).hasSize(13));
        assertThat(sumOf(twice, Counter.REBUILDS)).isEqualTo(402);
    }

    private static CohortTimeline timelineOf(Report report, String cohort) {
        return requireNonNull(report.cohortTimelines().get(cohort));
    }

    private static TimeRange longestStallOf(Report report, String cohort) {
        return requireNonNull(timelineOf(report, cohort).spans().get(Metric.STALL_RUN))
                .longest();
    }

    private static long sumOf(CohortTimeline timeline, Counter counter) {
        return timeline.intervals().stream()
                .mapToLong(interval -> interval.count(counter))
                .sum();
    }
}
