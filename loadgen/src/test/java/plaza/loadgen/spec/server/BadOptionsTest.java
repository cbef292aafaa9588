package plaza.loadgen.spec.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Setting;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

class BadOptionsTest {
    @Test
    void everyOptionRefusesABadValueWithItsNameTheValueAndWhatIsAllowed() {
        for (Setting<?> setting : EngineOptions.all()) {
            for (String value : List.of("-1", "lots", "", "1.5.2", "NaN", "99999999999999999999999", "99999999999h")) {
                assertThatThrownBy(() -> EngineOptions.defaults().with(setting.name(), value), "%s=%s", setting, value)
                        .isInstanceOf(InputException.class)
                        .hasMessageContainingAll(setting.name(), "'" + value + "'", setting.allowed());
            }
        }
    }

    @Test
    void aRingThatOutgrowsItsPoolStopsTheStart() {
        EngineOptions options =
                EngineOptions.defaults().with("IngressRingBytes", "1MiB").with("IngressPoolBudgetBytes", "4KiB");
        assertThatThrownBy(() -> start(options))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("IngressRingBytes=1MiB", "IngressPoolBudgetBytes=4KiB", "Allowed");
    }

    @Test
    void extremesThatOnlySeemToClashStillServeAClient() {
        EngineOptions least = EngineOptions.defaults();
        for (String assignment : List.of(
                "FramePoolBudgetBytes=4KiB",
                "FrameBytes=16MiB",
                "IngressRingBytes=64",
                "ClientMessageBytes=64KiB",
                "BaselineHistory=1",
                "LagSkipRttAllowanceMs=60000",
                "CloseStalledAfter=1ms",
                "PingHz=1")) {
            least = least.withAssignment(assignment);
        }
        Report report = start(least);
        assertThat(report.total().count(Clients.JOINED)).isEqualTo(1);
        assertThat(report.total().count(Counter.DIVERGENCES)).isZero();
    }

    private static Report start(EngineOptions options) {
        return Simulation.run(
                ServerSpec.defaults().withEntities(2000).withOptions(options),
                Workload.defaults().withStages(Stages.of(1, null, Duration.ofSeconds(2))),
                Transport.TCP,
                Supervisor.NONE);
    }
}
