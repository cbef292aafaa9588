package plaza.loadgen.report.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.RecordedRun;
import plaza.loadgen.report.json.PlanJson;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.PlannedLoad;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

class WorkloadTextTest {
    @Test
    void theWorkloadReadsAsWords() {
        Report report = reportOf(mix("healthy=9,hidden=1"));

        assertThat(WorkloadText.of(report))
                .isEqualTo("1000 clients over ws in town at 20 Hz; 4 commands/s each; entities 50");
        assertThat(WorkloadText.mixOf(report.run())).isEqualTo("healthy 90%, hidden 10% (pause for 5s every 15s)");
    }

    @Test
    void theCommandRateIsThatOfAllACohortsCommands() {
        Report mixed = reportOf(mix("healthy,teleport").withCommandRateHz(9.1));

        assertThat(WorkloadText.of(reportOf(mix("teleport").withCommandRateHz(9.1))))
                .contains("; 9.3 commands/s each");
        assertThat(WorkloadText.of(mixed)).contains("; 9.1 to 9.3 commands/s each");
        assertThat(WorkloadText.mixOf(mixed.run())).isEqualTo("healthy 50%, teleport 50% (9.3 commands/s)");
    }

    @Test
    void clientsThatSentNothingAreNotSaidToSendCommands() {
        Report report = Report.builder(reportOf(mix("healthy")).run())
                .cohort("healthy", Reports.frames(1000))
                .build();

        assertThat(WorkloadText.of(report)).contains("; no commands");
    }

    @Test
    void aCommonLinkAndUnusualStagesAreGivenOnce() {
        Report report = reportOf(mix("healthy")
                .withLink(new Impairment(0.05, Duration.ZERO, Duration.ZERO, 0, 0, 0))
                .withStages(new Stages(List.of(new Stages.Stage(Duration.ofSeconds(3), 7)))));

        assertThat(WorkloadText.of(report)).contains("; link loss=5%; stages 3s to 7;");
        assertThat(WorkloadText.mixOf(report.run())).isEmpty();
    }

    @Test
    void aReportWithNoPlanShowsItsEntriesAsTheyWereSaved() {
        assertThat(WorkloadText.of(reportOf(mix("hidden"), null)))
                .contains("command_rate_hz 4; link clear; cohort hidden share 1, pause for 5s every 15s");
    }

    @Test
    void aCaptureKeepsThePlanWhole() {
        PlannedLoad plan = mix(String.join(",", Cohort.BUILT_IN)).plan();

        assertThat(new RecordedRun(Map.of("plan", PlanJson.print(plan))).plan()).isEqualTo(plan);
        assertThat(new RecordedRun(Map.of()).plan()).isNull();
        assertThatThrownBy(() -> new RecordedRun(Map.of("plan", "{")).plan())
                .isInstanceOf(InputException.class)
                .hasMessageContaining("damaged");
    }

    private static Workload mix(String mix) {
        return Workload.defaults().withCohorts(Cohort.parseMix(mix, List.of()));
    }

    private static Report reportOf(Workload workload) {
        return reportOf(workload, workload.plan());
    }

    private static Report reportOf(Workload workload, PlannedLoad plan) {
        Map<String, String> entries = workload.description();
        entries.putAll(Map.of("world", "town", "tick_rate_hz", "20", "transport", "ws", "entities", "50"));
        Run usual = Reports.run();
        return Report.builder(new Run(
                        "",
                        1,
                        "",
                        usual.mode(),
                        Reports.START,
                        usual.schedule(),
                        entries,
                        plan,
                        Map.of(),
                        usual.machine(),
                        null))
                .build();
    }
}
