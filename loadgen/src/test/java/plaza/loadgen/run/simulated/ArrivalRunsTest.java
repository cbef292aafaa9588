package plaza.loadgen.run.simulated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.ArrivalRate;
import plaza.loadgen.spec.workload.Arrivals;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.DurationRange;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** Simulated runs whose clients arrive at a rate. */
class ArrivalRunsTest {
    private static final ServerSpec VILLAGE = ServerSpec.defaults()
            .withEntities(2000)
            .withOptions(EngineOptions.defaults().with("Workers", "1"));

    @Test
    void everyArrivalJoinsAndIsCountedOnceInItsCohort() {
        Report report =
                run(VILLAGE, load("10/s", "2s", 20).withCohorts(Cohort.parseMix("healthy=3,drift=1", List.of())));

        assertThat(report.invalidReasons()).isEmpty();
        assertThat(report.cohorts().values().stream().map(cohort -> cohort.count(Clients.JOINED)))
                .containsExactly(150L, 50L);
        assertThat(report.total().histogram(Metric.JOIN_TIME).count()).isEqualTo(200);
        assertThat(report.total().histogram(Metric.JOIN_TIME).open()).isZero();
        assertThat(report.total().clientMicros()).isCloseTo(400_000_000L, within(1000L));
        assertThat(report.total().count(Clients.DIVERGED))
                .isPositive()
                .isEqualTo(report.total().count(Counter.DIVERGENCES));
        assertThat(report.total().count(Counter.COMMANDS_LOST)).isZero();
        assertThat(report.intervals().get(10).connected()).isBetween(19L, 21L);
    }

    @Test
    void aFullServerDoesNotSlowTheArrivalsAndMakesTheRunInvalid() {
        Report report = run(VILLAGE.withOptions(VILLAGE.options().with("MaxSessions", "10")), load("10/s", "2s", 10));

        assertThat(report.total().count(Clients.REQUESTED)).isEqualTo(100);
        assertThat(report.total().count(Clients.REFUSED)).isBetween(45L, 55L);
        assertThat(report.invalidReasons()).singleElement().asString().contains("of 100 clients never joined (4003");
    }

    @Test
    void clientsThatHaveGoneAreForgotten() {
        Workload load = load("5/s", "1s", 60);
        try (Simulator simulator =
                new Simulator(Worlds.create(VILLAGE), VILLAGE, load, Transport.WS, ClientHooks.NONE)) {
            simulator.advanceTo(TimeUnit.SECONDS.toNanos(60));
            simulator.clients().takeReading(simulator.nowNanos());

            List<Integer> kept = new ArrayList<>();
            simulator.clients().forEachClient(client -> kept.add(client.id()), simulator.nowNanos());
            assertThat(kept).isEqualTo(IntStream.range(245, 300).boxed().toList());
        }
    }

    private static Workload load(String rate, String stay, int seconds) {
        return Workload.defaults()
                .withStages(Stages.of(Arrivals.of(
                        ArrivalRate.parse(rate),
                        DurationRange.parse(stay),
                        Duration.ZERO,
                        Duration.ofSeconds(seconds))));
    }

    private static Report run(ServerSpec server, Workload load) {
        return Simulation.run(server, load, Transport.WS, Supervisor.NONE);
    }
}
