package plaza.loadgen.experiment.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.text.InputException;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

class CapacityExperimentTest {
    private static final Workload EIGHT_CLIENTS =
            Workload.defaults().withStages(Stages.of(8, null, Duration.ofSeconds(1)));

    private final List<Integer> tried = new ArrayList<>();

    @Test
    void noTrialHasMoreClientsThanThereAreLogins() {
        Workload workload = EIGHT_CLIENTS.withLogins(Collections.nCopies(20, "login"));

        ExperimentReport report = experiment(workload).run(this::pass, () -> false, line -> {});

        assertThat(tried).containsExactly(8, 16, 20, 20);
        assertThat(report.summary(Style.PLAIN)).contains("at least 20 clients");
    }

    @Test
    void troubleInTheFirstTrialIsThrown() {
        assertThatThrownBy(() -> experiment(EIGHT_CLIENTS).run(CapacityExperimentTest::fail, () -> false, line -> {}))
                .hasMessage("No server.");
    }

    @Test
    void troubleInALaterTrialKeepsTheEarlierOnesInAnInvalidReport() {
        ExperimentReport report = experiment(EIGHT_CLIENTS)
                .run(workload -> tried.size() < 2 ? pass(workload) : fail(workload), () -> false, line -> {});

        assertThat(report.outcome()).isEqualTo(Outcome.INVALID);
        assertThat(report.summary(Style.PLAIN)).contains("at least 16 clients", "The search ended early. No server.");
    }

    @Test
    void aFigureThatNothingRecordsIsNotTakenForAFullServer() {
        Scenario scenario = new Scenario(
                ServerSpec.defaults(), EIGHT_CLIENTS, Transport.WS, List.of(Threshold.parse("hit_latency.p99<1s")));

        assertThatThrownBy(
                        () -> new CapacityExperiment(scenario, null, 100, 0.1).run(this::pass, () -> false, line -> {}))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("hit_latency.p99<1s", "no data");
        assertThat(tried).containsExactly(8);
    }

    @Test
    void aTrialThatIsInterruptedDoesNotCount() {
        ExperimentReport report = experiment(EIGHT_CLIENTS).run(this::pass, () -> tried.size() == 2, line -> {});

        assertThat(report.summary(Style.PLAIN)).contains("PARTIAL", "at least 8 clients");
    }

    private static CapacityExperiment experiment(Workload workload) {
        Scenario scenario =
                new Scenario(ServerSpec.defaults(), workload, Transport.WS, List.of(Threshold.parse("frames>0")));
        return new CapacityExperiment(scenario, null, 100, 0.1);
    }

    private Report pass(Workload workload) {
        tried.add(workload.stages().clients());
        Tally figures = Reports.frames(1000);
        figures.add(Clients.JOINED, workload.stages().clients());
        return Reports.of(figures);
    }

    private static Report fail(Workload workload) {
        throw new InputException("No server.");
    }
}
