package plaza.loadgen.experiment.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.Tally;

class TrialTest {
    private static Trial trial(int clients, Report report) {
        return Trial.of(clients, Reports.judged(report, "frame_latency.p99<50ms"));
    }

    @Test
    void aMissedThresholdOrAMissingClientIsTheServersLimit() {
        assertThat(trial(1, Reports.of(Reports.frames(1000))).limit()).isEqualTo(Trial.Limit.NONE);
        assertThat(trial(1, Reports.of(Reports.frames(90_000))).limit()).isEqualTo(Trial.Limit.SERVER);
        assertThat(trial(2, Reports.of(Reports.frames(1000))).limit()).isEqualTo(Trial.Limit.SERVER);
    }

    @Test
    void aSaturatedGeneratorSaysNothingOfTheServer() {
        Report report = Report.builder(Reports.run())
                .cohort("healthy", Reports.frames(90_000))
                .invalid("1 of 2 clients never joined.")
                .invalid(InvalidReason.Side.GENERATOR, "The generator was saturated.")
                .build();
        assertThat(trial(2, report).limit()).isEqualTo(Trial.Limit.GENERATOR);
    }

    @Test
    void aMissedThresholdOnTheGeneratorSaysNothingOfTheServer() {
        Tally lagging = Reports.frames(90_000);
        lagging.record(Metric.GENERATOR_LAG, 9000);
        Report report = Reports.judged(Reports.of(lagging), "frame_latency.p99<50ms", "generator_lag.p99<5ms");

        assertThat(Trial.of(1, report).limit()).isEqualTo(Trial.Limit.GENERATOR);
    }

    @Test
    void itsLatencyIsThatOfTheFirstThresholdOnATime() {
        Report report = Reports.judged(Reports.of(Reports.frames(1000)), "rebuilds==0", "frame_latency.p50 < 50ms");

        assertThat(Trial.of(1, report).latency()).contains(new Trial.Latency("frame_latency.p50", 1));
    }

    @Test
    void aPassThatShedLoadSaysSo() {
        Tally shed = Reports.frames(1000);
        shed.record(Metric.STALL_RUN, 3_000_000);
        shed.addCloses(1013, 2);
        Trial trial = trial(1, Reports.of(shed));
        assertThat(trial.passed()).isTrue();
        assertThat(trial.detail()).endsWith("It had 1 stall and 2 closes.");
    }
}
