package plaza.loadgen.bots;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.internal.endpoint.Transport;
import plaza.loadgen.api.Bot;
import plaza.loadgen.api.Entity;
import plaza.loadgen.api.LatencyTimer;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.Player;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.BotSpec;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.CommandPlan;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

class BotsTest {
    private static final Metric REPLY = Metric.named("reply", Unit.MILLISECONDS);

    private final EchoWorld world = new EchoWorld();

    @Test
    void aLinksLatencyIsInATimerTwice() {
        Impairment delayed = new Impairment(0, Duration.ofMillis(50), Duration.ZERO, 0, 0, 0);
        Workload workload = load(20, 10, () -> new Pinger(id -> id));

        double near = run(workload).total().histogram(REPLY).percentile(50);
        double far = run(workload.withLink(delayed)).total().histogram(REPLY).percentile(50);

        assertThat(near).isBetween(100.0, 150.0);
        assertThat(far - near).isCloseTo(100, within(1.0));
    }

    @Test
    void everyTimerEndsInASampleAndOnlyThoseThatWaitedTheirTimeoutAreTimeouts() {
        Report report = run(load(1, 20, () -> new Pinger(id -> id % 10 == 0 ? -id : id)));

        long lost = world.pings.stream().filter(ping -> ping.startsWith("-")).count();
        Distribution replies = report.total().histogram(REPLY);
        assertThat(lost).isEqualTo(20);
        assertThat(replies.count()).isEqualTo(report.total().count(Counter.COMMANDS));
        assertThat(count(report, "timeouts")).isEqualTo(lost - 1).isEqualTo(count(report, "given_up"));
        assertThat(replies.open()).isBetween(lost, lost + 2);
        assertThat(replies.max()).isCloseTo(1000, within(1.0));
    }

    @Test
    void aHiddenTabDoesNotThinkAndItsTimersDoNotTimeOut() {
        FaultSchedule pause =
                new FaultSchedule(FaultSchedule.Kind.PAUSE, Duration.ofSeconds(2), null, Duration.ofSeconds(5), 1);
        Workload workload = load(1, 9, () -> new Pinger(id -> id));

        Report report = run(troubled(workload, pause));

        assertThat(world.pings).hasSizeBetween(44, 49);
        assertThat(count(report, "timeouts")).isZero();
        assertThat(report.total().histogram(REPLY).max()).isGreaterThan(5000);
    }

    @Test
    void aBotFindsTheNearestEntityThatMatchesAndHearsOfEachEnterAndLeave() {
        List<String> seen = new ArrayList<>();

        Report report = run(load(4, 4, () -> new Bot() {
            private final Map<Long, Double> places = new HashMap<>();

            @Override
            public void onWelcome(Player me) {
                if (me.id() == 3) {
                    me.after(Duration.ofSeconds(2), me::leave);
                } else if (me.id() == 0) {
                    me.after(Duration.ofSeconds(2), () -> {
                        Entity mate = me.nearest("player", other -> other.get("team") == me.get("team"))
                                .orElseThrow();
                        seen.add("mate at " + me.distanceTo(mate) + ", heading back " + mate.headingTo(me));
                        seen.add("nearest at "
                                + me.nearest("player").orElseThrow().x() + " of "
                                + me.entities("player").size());
                    });
                }
            }

            @Override
            public void onEnter(Player me, Entity entity) {
                places.put(entity.key(), entity.x());
            }

            @Override
            public void onLeave(Player me, long key) {
                if (me.id() == 0) {
                    seen.add("left from " + places.remove(key));
                }
            }
        }));

        assertThat(report.invalidReasons()).isEmpty();
        assertThat(seen)
                .containsExactly("mate at 2.0, heading back " + Math.PI, "nearest at 1.0 of 4", "left from 3.0");
    }

    @Test
    void aMessageCarriesTextAndAWholeLongBothWays() {
        long id = Long.MAX_VALUE - 1;
        List<Object> heard = new ArrayList<>();

        run(load(1, 1, () -> new Bot() {
                    @Override
                    public void onWelcome(Player me) {
                        me.send(Message.of("text", me.data("Name"), "command", "ping", "id", id));
                    }

                    @Override
                    public void onMessage(Player me, Message message) {
                        heard.add(message.at("").value());
                    }
                })
                .withData(new ClientData(List.of("name"), List.of(List.of("Zoë")))));

        assertThat(heard).containsExactly(Map.of("event", "pong", "id", id, "text", "Zoë"));
    }

    @Test
    void aBotOutlivesAReconnectAndHearsOfIt() {
        Workload workload = load(1, 12, () -> new Bot() {
            @Override
            public void onWelcome(Player me) {
                me.count("welcomes");
            }

            @Override
            public void onReconnect(Player me, boolean isResumed) {
                me.count("resumes", isResumed ? 1 : 0);
                me.check("avatar", me.avatar().isPresent());
            }
        });

        Report report = run(troubled(workload, FaultSchedule.builtIn(FaultSchedule.Kind.CHURN)));

        assertThat(count(report, "welcomes")).isOne();
        assertThat(count(report, "resumes")).isEqualTo(report.total().count(Counter.RECONNECTS));
        assertThat(count(report, "avatar_passed"))
                .isPositive()
                .isEqualTo(report.total().count(Counter.RECONNECTS));
    }

    @Test
    void aReliableCommandBeyondThoseThatMayWaitIsRefusedAndCounted() {
        Report report = run(load(1, 3, () -> new Bot() {
            @Override
            public void onWelcome(Player me) {
                for (int id = 0; id < 300; id++) {
                    me.check("sent", me.send("ping", id, ""));
                }
            }
        }));

        assertThat(count(report, "sent_passed"))
                .isEqualTo(256)
                .isEqualTo(report.total().count(Counter.COMMANDS));
        assertThat(count(report, "sent_failed"))
                .isEqualTo(44)
                .isEqualTo(report.total().count(Counter.COMMANDS_UNSENT));
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("gave up 44 reliable commands"));
    }

    @Test
    void reliableCommandsThatAreGivenUpDuringAnOutageAreCountedToo() {
        Impairment far = new Impairment(0, Duration.ofMillis(400), Duration.ZERO, 0, 0, 0);
        CommandPlan flood =
                new CommandPlan("ping", 1000.0, Map.of(), CommandPlan.DEFAULT.otherwise(), mistake -> mistake);
        FaultSchedule outage =
                new FaultSchedule(FaultSchedule.Kind.CHURN, Duration.ofSeconds(4), null, Duration.ZERO, 1);
        Function<List<FaultSchedule>, Long> accountedFor = faults -> {
            Report report = run(load(1, 10, () -> new Bot() {})
                    .withCohorts(List.of(new Cohort("flood", 1, faults, far, List.of(flood)))));
            return report.total().count(Counter.COMMANDS) + report.total().count(Counter.COMMANDS_UNSENT);
        };

        assertThat(accountedFor.apply(List.of(outage))).isEqualTo(accountedFor.apply(List.of()));
    }

    @Test
    void aThresholdPassesOnACounterAtZeroOnlyIfSomeBotNamedIt() {
        Workload workload = thinking(me -> me.count("deaths", 0));
        Report report = run(workload.withCohorts(
                List.of(workload.cohorts().get(0), new Cohort("idle", 1, List.of(), Impairment.NONE, List.of()))));

        assertThat(Stream.of("deaths==0", "idle:deaths==0", "steady:deaths==0", "timeouts==0", "checks_failed==0"))
                .allMatch(text -> Threshold.parse(text).judge(report).passed());
        assertThat(Stream.of("daeths==0", "deaths.p99<1s"))
                .noneMatch(text -> Threshold.parse(text).judge(report).passed());
        assertThat(Threshold.parse("daeths==0").judge(report).measured()).contains("Did you mean 'deaths'?");
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                mistake(me -> me.send("pnig", 1L, ""), "Did you mean 'ping'?"),
                mistake(me -> me.send("ping", 1L), "takes the arguments [id, text], and was given 1 value"),
                mistake(me -> me.send("ping", 1L, "x".repeat(17)), "at most 16 bytes"),
                mistake(me -> me.send(Message.text("ping")), "sends only commands"),
                mistake(me -> me.get("taem"), "Did you mean 'team'?"),
                mistake(me -> me.nearest("playr"), "Did you mean 'player'?"),
                mistake(me -> me.data("pin"), "no column 'pin'"),
                mistake(me -> me.count("frames"), "one of plaza's own"),
                mistake(me -> me.startTimer("Hit Time"), "cannot name a metric"),
                mistake(me -> me.count("n" + me.random().nextInt(1000)), "at most 60 timers and 60 counters"),
                mistake(
                        me -> me.count("both", me.startTimer("both").isRunning() ? 1 : 0),
                        "both a timer and a counter"),
                mistake(me -> Integer.parseInt(me.data("token")), "NumberFormatException: For input string: \"***\""));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aBotsMistakeIsTheOnlyReasonThatTheRunIsInvalidAndNamesItsLine(Consumer<Player> mistake, String explanation) {
        Report report =
                run(thinking(mistake).withData(new ClientData(List.of("token"), List.of(List.of("s3cret-token")))));

        assertThat(report.invalid()).extracting(InvalidReason::side).containsExactly(InvalidReason.Side.BOT);
        assertThat(report.botFault().orElseThrow()).contains(explanation).containsPattern("BotsTest.java:\\d+");
    }

    @Test
    void aBotThatNeverReturnsIsLeftBehindAndTheRunStillHasAReport() {
        Semaphore never = new Semaphore(0);
        try {
            Report report = run(thinking(me -> never.acquireUninterruptibly()));

            assertThat(report.botFault().orElseThrow())
                    .contains("blocked in think()")
                    .containsPattern("BotsTest.java:\\d+");
        } finally {
            never.release();
        }
    }

    private static Arguments mistake(Consumer<Player> mistake, String explanation) {
        return Arguments.of(Named.of(explanation, mistake), explanation);
    }

    private static Workload thinking(Consumer<Player> thought) {
        return load(2, 5, () -> new Bot() {
            @Override
            public void think(Player me) {
                thought.accept(me);
            }
        });
    }

    private static Workload load(int clients, int seconds, Callable<Bot> factory) {
        return Workload.defaults()
                .withStages(Stages.of(clients, Duration.ofSeconds(1), Duration.ofSeconds(seconds)))
                .withBot(new Spec(factory));
    }

    private static Workload troubled(Workload workload, FaultSchedule fault) {
        return workload.withCohorts(List.of(new Cohort(
                "troubled",
                1,
                List.of(fault),
                Impairment.NONE,
                List.of(),
                workload.cohorts().get(0).bot())));
    }

    private Report run(Workload workload) {
        return Simulation.run(world, ServerSpec.defaults(), workload, Transport.WS, ClientHooks.NONE, Supervisor.NONE);
    }

    private static long count(Report report, String counter) {
        return report.total().count(Counter.named(counter));
    }

    private record Spec(Callable<Bot> bots) implements BotSpec {
        @Override
        public Factory load() {
            return (values, warnings) -> bots.call();
        }

        @Override
        public String name() {
            return "plaza.loadgen.bots.BotsTest";
        }

        @Override
        public String description() {
            return name();
        }
    }

    /** Pings at each thought, and waits a second for each answer. */
    private static final class Pinger implements Bot {
        private final LongUnaryOperator idOf;
        private final Map<Long, LatencyTimer> waiting = new HashMap<>();

        Pinger(LongUnaryOperator idOf) {
            this.idOf = idOf;
        }

        @Override
        public void think(Player me) {
            long id = idOf.applyAsLong(waiting.size() + 1);
            me.send("ping", id, "");
            waiting.put(id, me.startTimer("reply", Duration.ofSeconds(1)).onTimeout(() -> me.count("given_up")));
        }

        @Override
        public void onMessage(Player me, Message message) {
            requireNonNull(waiting.get(message.getLong("id"))).stop();
        }
    }
}
