package plaza.loadgen.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Transport;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.run.simulated.Simulator;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

class ConductorTest {
    private static final Workload WORKLOAD =
            Workload.defaults().withStages(Stages.of(3, Duration.ZERO, Duration.ofSeconds(20)));

    private Duration elapsed = Duration.ZERO;

    @Test
    void aServerThatGivesNoStatisticsCanBeLoaded() {
        Report report = conduct(List.of(), () -> false);

        assertThat(report.valid()).isTrue();
        assertThat(report.total().count(Clients.JOINED)).isEqualTo(3);
        assertThat(report.servers()).isEmpty();
        assertThat(elapsed).hasSeconds(20);
    }

    @Test
    void aMonitorEndsARunEarlyWithoutMakingItPartial() {
        RunMonitor impatient = new RunMonitor() {
            @Override
            public boolean endsRun() {
                return elapsed.toSeconds() == 4;
            }
        };

        Report report = conduct(List.of(impatient), () -> false);

        assertThat(report.intervals()).hasSize(4);
        assertThat(report.partial()).isFalse();
    }

    @Test
    void aStopMakesARunPartialOnlyIfItCutsItShort() {
        assertThat(conduct(List.of(), () -> elapsed.toSeconds() == 19).partial())
                .isTrue();
        assertThat(conduct(List.of(), () -> elapsed.toSeconds() == 20).partial())
                .isFalse();
    }

    private Report conduct(List<RunMonitor> monitors, BooleanSupplier wantsStop) {
        Supervisor supervisor = new Supervisor() {
            @Override
            public void onProgress(Progress progress) {
                elapsed = progress.elapsed();
            }

            @Override
            public boolean wantsStop() {
                return wantsStop.getAsBoolean();
            }
        };
        ServerSpec server = ServerSpec.defaults().withEntities(50);
        try (Simulator simulator =
                new Simulator(Worlds.create(server), server, WORKLOAD, Transport.TCP, ClientHooks.NONE)) {
            Conductor conductor = new Conductor(new RunLog(WORKLOAD), simulator, List.of(), monitors, supervisor);
            conductor.run();
            return conductor.report(Reports.run());
        }
    }
}
