package plaza.loadgen.experiment.measure.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Workload;

class TickHarnessTest {
    private static final int CLIENTS = 20;
    private static final int TICKS = 100;

    @Test
    void ackOnlyClientsLoadTheEngineAsRealClientsDo() {
        ArmTiming ackOnlyClients = sample(Transport.TCP, "Workers=1");
        ArmTiming real = sample(Transport.UDP, "Workers=1");
        assertThat((double) ackOnlyClients.workUnits() / real.workUnits()).isBetween(0.9, 1.1);
        for (Stat stat : List.of(Stat.FRAMES_SENT, Stat.UPDATES_SENT, Stat.COMMANDS_APPLIED)) {
            double ratio = (double) ackOnlyClients.counters().getOrDefault(stat, 0L)
                    / real.counters().getOrDefault(stat, 0L);
            assertThat(ratio).as(stat.key()).isBetween(0.9, 1.1);
        }
        assertThat(ackOnlyClients.counters()).containsEntry(Stat.STALLS, 0L).containsEntry(Stat.REBUILDS_DRIFT, 0L);
    }

    @Test
    void theChecksumTellsWhetherFramesWereTheSame() {
        assertThat(sample(Transport.TCP, "Workers=1").checksum())
                .isEqualTo(sample(Transport.TCP, "Workers=3").checksum())
                .isNotEqualTo(sample(Transport.TCP, "EnterBudgetPerFrame=10").checksum());
    }

    private static ArmTiming sample(Transport transport, String option) {
        ServerSpec server = ServerSpec.defaults()
                .withEntities(4000)
                .withOptions(EngineOptions.defaults().withAssignment(option));
        try (TimedEngine engine =
                new TimedEngine(new Scenario(server, Workload.defaults(), transport, List.of()), CLIENTS)) {
            LongStream.range(0, engine.ticksToFillViews()).forEach(tick -> engine.tick());
            engine.restartCounters();
            LongStream.range(1, TICKS).forEach(tick -> engine.tick());
            return engine.timing(engine.tick());
        }
    }
}
