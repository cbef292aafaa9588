package plaza.loadgen.run.simulated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.stats.Stat;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** What players felt, and whether the plan's load was delivered, in worlds with faults planted. */
class DeliveryCheckTest {
    private static final Space SPACE = Space.of(0, 0, 100, 100, 1);
    private static final EntityType BALL = EntityType.of("ball");

    /** One ball that rolls, which every session sees. */
    private static class Pitch implements World {
        private long ball;

        @Override
        public Schema declare(WorldSettings settings) {
            return Schema.of("pitch", SPACE, BALL).withCommands(CommandType.of("kick"));
        }

        @Override
        public void start(Scene scene) {
            ball = scene.spawn(BALL, 0, 0);
        }

        @Override
        public void tick(Scene scene) {
            scene.moveTo(ball, (double) (scene.tick() % 100), 0);
        }

        @Override
        public void admit(Scene scene, Session session) {
            session.observeAll();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "healthy,WS",
        "hidden,WS",
        "slow,WS",
        "wedged,WS",
        "lossy,WS",
        "churn,WS",
        "drift,WS",
        "hidden,UDP",
        "slow,UDP",
        "lossy,UDP",
        "churn,UDP",
        "drift,UDP"
    })
    void whatACohortDoesOnPurposeIsNoShortfall(String cohort, Transport transport) {
        Report report = run(new Pitch(), load(cohort, 45), transport);

        assertThat(report.invalidReasons()).isEmpty();
        assertThat(report.total().rate(Rate.SERVED_SHARE)).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({"0.3,0,0,UDP", "0,500,0,TCP", "0,0,300,UDP"})
    void whatThePlanDoesToALinkIsNoShortfall(double loss, int latencyMillis, int bytesPerSecond, Transport transport) {
        Impairment link = new Impairment(loss, Duration.ofMillis(latencyMillis), Duration.ZERO, 0, 0, bytesPerSecond);
        Report report = run(new Pitch(), load("healthy", 30).withLink(link), transport);

        assertThat(report.invalidReasons()).isEmpty();
        assertThat(report.total().histogram(Metric.FREEZE).count()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"healthy", "lossy", "churn", "hidden"})
    void aWorldThatThrowsInEveryCommandServesNobody(String cohort) {
        World throwing = new Pitch() {
            @Override
            public void command(Scene scene, Session session, Command command) {
                throw new IllegalStateException("boom");
            }
        };
        Report report = run(throwing, load(cohort, 10), Transport.WS);

        assertThat(report.total().rate(Rate.SERVED_SHARE).orElseThrow()).isLessThan(0.8);
        assertThat(report.invalid()).singleElement().satisfies(reason -> {
            assertThat(reason.side()).isEqualTo(InvalidReason.Side.SERVER);
            assertThat(reason.sentence()).contains("had no session", "1011");
        });
    }

    @ParameterizedTest
    @CsvSource({"1,0", "2,0.5", "10,0.9"})
    void timeWithoutAViewIsNotServed(int oneIn, double share) {
        World careless = new Pitch() {
            private int admitted;

            @Override
            public void admit(Scene scene, Session session) {
                if (admitted++ % oneIn > 0) {
                    session.observeAll();
                }
            }
        };
        Report report = run(careless, load("healthy", 20), Transport.WS);

        assertThat(report.total().rate(Rate.SERVED_SHARE).orElseThrow()).isCloseTo(share, within(0.02));
        assertThat(report.invalidReasons()).singleElement().asString().contains("saw nothing");
    }

    @Test
    void aClientInAnEmptyPlaceIsServed() {
        World sparse = new Pitch() {
            @Override
            public void admit(Scene scene, Session session) {
                session.observeSphere(50, session.name().equals("0") ? 0 : 100, 60, 61);
            }
        };

        assertThat(run(sparse, load("healthy", 10), Transport.WS).total().rate(Rate.SERVED_SHARE))
                .hasValue(1);
    }

    @Test
    void aWorldInWhichNothingMovesHasNoFreeze() {
        World still = new Pitch() {
            @Override
            public void tick(Scene scene) {}
        };
        Report report = run(still, load("healthy", 20).withCommandRateHz(0), Transport.UDP);

        assertThat(report.total().histogram(Metric.FREEZE).count()).isZero();
        assertThat(report.total().rate(Rate.SERVED_SHARE)).hasValue(1);
    }

    @Test
    void aFreezeLastsAsLongAsNothingArrivesAndAHiddenTabHasNone() {
        try (Simulator simulator = new Simulator(
                new Pitch(), ServerSpec.defaults(), load("healthy", 30), Transport.UDP, ClientHooks.NONE)) {
            simulator.advanceTo(seconds(2));
            simulator.clients().forEachClient(client -> client.setPaused(client.id() > 0), seconds(2));
            simulator
                    .clients()
                    .forEachClient(
                            client -> client.impair(new Impairment(1, Duration.ZERO, Duration.ZERO, 0, 0, 0)),
                            seconds(2));
            simulator.advanceTo(seconds(15));
            simulator.clients().leave(simulator::nowNanos);
            Distribution freezes = simulator
                    .clients()
                    .finish(seconds(15))
                    .cohorts()
                    .get(0)
                    .figures()
                    .histogram(Metric.FREEZE);

            assertThat(freezes.count()).isOne();
            assertThat(freezes.open()).isOne();
            assertThat(freezes.max()).isCloseTo(12_850, within(20.0));
        }
    }

    @Test
    void commandsLostAreThoseSentLessThoseApplied() {
        Impairment link = new Impairment(0.3, Duration.ZERO, Duration.ZERO, 0.1, 0.1, 0);
        Report report = run(new Pitch(), load("healthy=1,churn=1", 30).withLink(link), Transport.UDP);
        long applied =
                (long) report.servers().get(0).count(Stat.COMMANDS_APPLIED).orElseThrow();

        assertThat(report.total().count(Counter.COMMANDS_LOST))
                .isPositive()
                .isEqualTo(report.total().count(Counter.COMMANDS) - applied);
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("commands_lost"));
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 100})
    void framesThatArriveAfterTheEndAreInNoRate(int latencyMillis) {
        Impairment link = new Impairment(0, Duration.ofMillis(latencyMillis), Duration.ZERO, 0, 0, 0);
        Report report = run(new Pitch(), load("healthy", 4).withLink(link), Transport.TCP);

        assertThat(report.total().count(Counter.FRAMES_AFTER_LEAVING)).isPositive();
        assertThat(report.steady().rate(Rate.FRAMES_PER_CLIENT_SECOND)).hasValue(20);
    }

    @Test
    void clientsThatAreRemovedAreForgottenAndTheRestGoOn() {
        try (Simulator simulator = new Simulator(
                new Pitch(), ServerSpec.defaults(), load("healthy", 30), Transport.WS, ClientHooks.NONE)) {
            simulator.advanceTo(seconds(2));
            Set<Integer> gone = Set.of(0, 4, 9);
            simulator
                    .clients()
                    .forEachClient(
                            client -> {
                                if (gone.contains(client.id())) {
                                    client.dismiss();
                                }
                            },
                            seconds(2));
            simulator.advanceTo(seconds(3));
            simulator.clients().remove(gone);
            simulator.clients().takeReading(seconds(3));
            simulator.advanceTo(seconds(13));
            GroupReading slice = simulator.clients().takeReading(seconds(13));

            assertThat(slice.states().values().stream().mapToInt(count -> count).sum())
                    .isEqualTo(7);
            assertThat(slice.cohorts().get(0).figures().count(Counter.COMMANDS)).isEqualTo(7 * 10 * 4);
        }
    }

    private static long seconds(int count) {
        return Duration.ofSeconds(count).toNanos();
    }

    private static Workload load(String mix, int seconds) {
        return Workload.defaults()
                .withStages(Stages.of(10, null, Duration.ofSeconds(seconds)))
                .withCohorts(Cohort.parseMix(mix, List.of()));
    }

    private static Report run(World world, Workload load, Transport transport) {
        return Simulation.run(world, ServerSpec.defaults(), load, transport, ClientHooks.NONE, Supervisor.NONE);
    }
}
