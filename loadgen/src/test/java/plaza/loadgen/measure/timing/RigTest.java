package plaza.loadgen.measure.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import plaza.engine.options.EngineOptions;
import plaza.engine.stats.Stat;
import plaza.loadgen.plan.Transport;
import plaza.loadgen.plan.Workload;
import plaza.loadgen.scenario.Scenario;
import plaza.loadgen.server.ServerSpec;

class RigTest {
    private static final int CLIENTS = 20;
    private static final int TICKS = 100;

    @Test
    void standInsLoadTheEngineAsRealClientsDo() {
        Turn standIns = turn(Transport.TCP, "Workers=1");
        Turn real = turn(Transport.UDP, "Workers=1");
        assertThat((double) standIns.workUnits() / real.workUnits()).isBetween(0.9, 1.1);
        for (Stat stat : List.of(Stat.FRAMES_SENT, Stat.UPDATES_SENT, Stat.COMMANDS_APPLIED)) {
            double ratio = (double) standIns.counters().getOrDefault(stat, 0L)
                    / real.counters().getOrDefault(stat, 0L);
            assertThat(ratio).as(stat.key()).isBetween(0.9, 1.1);
        }
        assertThat(standIns.counters()).containsEntry(Stat.STALLS, 0L).containsEntry(Stat.REBUILDS_DRIFT, 0L);
    }

    @Test
    void theChecksumTellsWhetherFramesWereTheSame() {
        assertThat(turn(Transport.TCP, "Workers=1").checksum())
                .isEqualTo(turn(Transport.TCP, "Workers=3").checksum())
                .isNotEqualTo(turn(Transport.TCP, "EnterBudgetPerFrame=10").checksum());
    }

    @Test
    void aTurnSurvivesThePipe() {
        Turn turn = turn(Transport.TCP, "Workers=1");
        assertThat(Turn.parse(turn.toLine())).isEqualTo(turn);
    }

    private static Turn turn(Transport transport, String option) {
        ServerSpec server = ServerSpec.defaults()
                .withEntities(4000)
                .withOptions(EngineOptions.defaults().withAssignment(option));
        try (Rig rig = new Rig(new Scenario(server, Workload.defaults(), transport, List.of()), CLIENTS)) {
            return TickTimer.time(rig, TICKS, 0);
        }
    }
}
