package plaza.loadgen.experiment.measure.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Workload;

class RoundTimerTest {
    private static Round round;

    @BeforeAll
    static void timeOneWorkerAgainstThree() {
        List<Scenario> arms = List.of(withWorkers(1), withWorkers(3));
        try (RoundTimer timer =
                new RoundTimer(new RoundPlan(arms, List.of(2, 60), Duration.ZERO, Duration.ofMillis(20), 2))) {
            round = timer.run();
        }
    }

    @Test
    void everyArmRunsTheSameTicksAtEverySize() {
        assertThat(round.timings()).extracting(byArm -> byArm.get(0).sessions()).containsExactly(2, 60);
        assertThat(round.timings())
                .allSatisfy(byArm -> assertThat(byArm.get(0).checksum())
                        .isNotZero()
                        .isEqualTo(byArm.get(1).checksum()));
    }

    @Test
    void anArmIsChargedForItsOwnHelpersOnly() {
        assertThat(round.timing(1, 0).cost().helperCpuMillis()).isZero();
        assertThat(round.timing(1, 1).cost().helperCpuMillis())
                .isPositive()
                .isLessThan(round.timing(1, 1).cost().cpuMillis());
    }

    @Test
    void aRoundSurvivesThePipe() {
        assertThat(RoundProcess.decode(RoundProcess.encode(round))).isEqualTo(round);
    }

    private static Scenario withWorkers(int workers) {
        ServerSpec server = ServerSpec.defaults()
                .withEntities(2000)
                .withOptions(EngineOptions.defaults().with(EngineOptions.WORKERS, workers));
        return new Scenario(server, Workload.defaults(), Transport.TCP, List.of());
    }
}
