package plaza.loadgen.run.simulated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.wire.Close;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.RebuildCause;
import plaza.loadgen.report.model.RebuildReason;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.CommandPlan;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** Whole simulated runs of the built-in worlds and cohorts, judged by their reports. */
class SimulationTest {
    private static final ServerSpec TOWN =
            ServerSpec.defaults().withOptions(EngineOptions.defaults().with("Workers", "1"));
    private static final ServerSpec VILLAGE = TOWN.withEntities(3000);

    @Test
    void healthyClientsOfTownGetTwentyVerifiedFramesASecondOfAboutTheStatedView() {
        Report report = run(TOWN, load(40, 10, "healthy"), Transport.WS);

        Figures steady = report.steady();
        assertThat(steady.rate(Rate.FRAMES_PER_CLIENT_SECOND)).hasValue(20);
        assertThat((double) steady.count(Counter.UPDATES) / steady.count(Counter.FRAMES))
                .isBetween(95.0, 120.0);
        assertThat(steady.count(Counter.VALUE_CHECKS)).isEqualTo(steady.count(Counter.FRAMES) / 20);
        assertThat(steady.count(Counter.COMMANDS)).isEqualTo(steady.count(Counter.FRAMES) / 5);
        assertThat(report.total().count(Clients.AFFECTED)).isZero();
        assertThat(server(report, "counters.frames_sent"))
                .isEqualTo(report.total().count(Counter.FRAMES));
        assertThat(server(report, "counters.bytes_sent"))
                .isEqualTo(report.total().count(Counter.BYTES));
        assertThat(server(report, "counters.probes_sent")).isZero();
    }

    @Test
    void aSeedGivesTheSameFiguresWithAnyNumberOfWorkers() {
        Workload load = load(80, 12, String.join(",", Cohort.BUILT_IN));
        JsonNode one = ReportWriter.tree(run(VILLAGE, load, Transport.UDP));
        JsonNode five = ReportWriter.tree(run(with(VILLAGE, "Workers=5"), load, Transport.UDP));

        assertThat(List.of("counters", "histograms", "cohorts", "intervals"))
                .allMatch(key -> one.get(key).equals(five.get(key)));
        assertThat(ReportWriter.tree(run(VILLAGE, load.withSeed(2), Transport.UDP))
                        .get("counters"))
                .isNotEqualTo(one.get("counters"));
    }

    @ParameterizedTest
    @EnumSource(names = {"WS", "UDP"})
    void quietGivesNoStall(Transport transport) {
        Report report = run(VILLAGE.withWorld("quiet"), load(10, 30, "healthy").withCommandRateHz(0), transport);

        assertThat(report.total().histogram(Metric.STALL_RUN).count()).isZero();
        assertThat(report.steady().count(Counter.UPDATES)).isZero();
        assertThat(report.steady().histogram(Metric.RTT).count()).isEqualTo(10 * 25 * 4);
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 100})
    void theEnterBacklogOfCrowdLastsAsLongAsTheBudgetDictates(int budget) {
        Figures total = run(
                        with(TOWN.withWorld("crowd"), "EnterBudgetPerFrame=" + budget),
                        load(4, 3, "healthy"),
                        Transport.WS)
                .total();

        // A view has 3,000 entities, and one or two more come with each tick.
        double ticks = total.histogram(Metric.ENTER_BACKLOG).max() / 50;
        assertThat(ticks).isBetween(3000.0 / budget - 1, 3000.0 / budget + 0.1);
        assertThat(total.histogram(Metric.ENTER_BACKLOG_DEPTH).max()).isCloseTo(3000 - budget, within(3.0));
    }

    @Test
    void aBacklogAndAJoinThatOutlastTheRunAreRecordedAsOpen() {
        Figures total = run(with(TOWN.withWorld("crowd"), "EnterBudgetPerFrame=5"), load(2, 2, "healthy"), Transport.WS)
                .total();

        assertThat(List.of(Metric.ENTER_BACKLOG, Metric.JOIN_TIME))
                .allMatch(metric -> total.histogram(metric).open() == 2);
        assertThat(total.histogram(Metric.JOIN_TIME).max()).isCloseTo(3000, within(5.0));
    }

    @ParameterizedTest
    @EnumSource(names = {"WS", "UDP"})
    void eachCohortMeetsItsOwnFate(Transport transport) {
        Report report = run(VILLAGE, load(40, 70, String.join(",", Cohort.BUILT_IN)), transport);
        Map<String, Figures> cohorts = report.cohorts();

        assertThat(List.of("healthy", "teleport"))
                .allMatch(name -> cohorts.get(name).count(Clients.AFFECTED) == 0);
        assertThat(cohorts.get("teleport").count(Counter.LEAVES))
                .isGreaterThan(5 * cohorts.get("healthy").count(Counter.LEAVES));
        assertThat(cohorts.get("wedged").closes()).isEqualTo(Map.of(Close.TRY_AGAIN_LATER, 5L));
        assertThat(cohorts.get("wedged").histogram(Metric.STALL_RUN).count()).isEqualTo(5);
        assertThat(cohorts.get("wedged").histogram(Metric.STALL_RUN).min()).isCloseTo(3000, within(3.0));
        assertThat(cohorts.get("hidden").count(RebuildCause.RESUME))
                .isEqualTo(cohorts.get("hidden").count(Counter.RESTARTS))
                .isGreaterThan(15);
        assertThat(cohorts.get("churn").count(RebuildReason.RECONNECT))
                .isEqualTo(cohorts.get("churn").count(Counter.RECONNECTS))
                .isGreaterThan(25);
        assertThat(cohorts.get("drift").count(RebuildReason.KEY_DIGEST)).isPositive();
        assertThat(cohorts.get("drift").count(RebuildReason.VALUE_DIGEST)).isPositive();
        assertThat(cohorts.get("drift").count(Counter.DIVERGENCES))
                .isEqualTo(report.total().count(Counter.DIVERGENCES));
        assertThat(cohorts.get("lossy").count(Counter.REBUILDS)).isZero();
        assertThat(cohorts.get("slow").count(Clients.STALLED)).isEqualTo(5);
        assertThat(report.total().closeCount()).isEqualTo(5);
    }

    @Test
    void slowClientsDropARateClassAndEarnItBack() {
        FaultSchedule once =
                new FaultSchedule(FaultSchedule.Kind.SLOW, Duration.ofSeconds(2), null, Duration.ofSeconds(6), 0.3);
        Cohort slow = new Cohort("slow", 1, List.of(once), Impairment.NONE, List.of(CommandPlan.DEFAULT));
        Report report = run(VILLAGE, load(5, 35, "healthy").withCohorts(List.of(slow)), Transport.WS);

        assertThat(server(report, "counters.rate_drops")).isEqualTo(5);
        assertThat(server(report, "counters.rate_restores")).isEqualTo(5);
        assertThat(report.total().count(Counter.REBUILDS)).isZero();
    }

    @Test
    void aStallThatIsStillGoingOnAtTheEndIsCountedOnceAndAsOpen() {
        Figures total = run(with(VILLAGE, "CloseStalledAfter=1m"), load(3, 20, "wedged"), Transport.WS)
                .total();

        assertThat(total.histogram(Metric.STALL_RUN).count()).isEqualTo(3);
        assertThat(total.histogram(Metric.STALL_RUN).open()).isEqualTo(3);
        assertThat(total.histogram(Metric.STALL_RUN).min()).isGreaterThan(17_000);
    }

    @Test
    void aReaderThatStopsPushesBackThroughItsSocket() {
        Report report =
                run(with(TOWN.withWorld("crowd"), "LagSkipRttAllowanceMs=60000"), load(2, 18, "wedged"), Transport.TCP);

        assertThat(server(report, "counters.skipped_socket")).isPositive();
        assertThat(server(report, "pools.frame.used_bytes")).isZero();
        assertThat(report.total().closes()).isEqualTo(Map.of(Close.TRY_AGAIN_LATER, 2L));
    }

    @Test
    void provenRidesOutLossThatAckRebuildsForAndNaiveNeverRecoversFrom() {
        BiFunction<String, Double, Figures> arm = (policy, loss) -> run(
                        with(TOWN, "Recovery=" + policy),
                        load(10, 30, "healthy").withLink(new Impairment(loss, Duration.ZERO, Duration.ZERO, 0, 0, 0)),
                        Transport.UDP)
                .total();

        assertThat(arm.apply("proven", 0.05).count(Counter.REBUILDS)).isZero();
        assertThat(arm.apply("ack", 0.25).count(RebuildCause.STALE))
                .isGreaterThan(100 * arm.apply("proven", 0.25).count(Counter.REBUILDS))
                .isGreaterThan(100);
        Figures naive = arm.apply("naive", 0.05);
        // One that loses its very first frame never has a view to diverge from.
        assertThat(naive.count(Clients.DIVERGED)
                        + naive.histogram(Metric.JOIN_TIME).open())
                .isEqualTo(10);
        assertThat(naive.histogram(Metric.REBUILD_TIME).open())
                .isEqualTo(naive.count(Clients.DIVERGED))
                .isGreaterThan(5);
    }

    @ParameterizedTest
    @EnumSource(names = {"WS", "TCP", "UDP"})
    void latencyShowsOnceInFramesAndTwiceInRoundTrips(Transport transport) {
        Impairment link = new Impairment(0, Duration.ofMillis(100), Duration.ZERO, 0, 0, 0);
        Figures total =
                run(VILLAGE, load(5, 5, "healthy").withLink(link), transport).total();

        assertThat(total.histogram(Metric.FRAME_LATENCY).percentile(50)).isCloseTo(100, within(0.2));
        assertThat(total.histogram(Metric.RTT).percentile(50)).isCloseTo(200, within(0.3));
        assertThat(total.count(Counter.UNDERRUNS)).isZero();
    }

    @Test
    void aNarrowLinkCarriesNoMoreThanItsBandwidth() {
        Impairment link = new Impairment(0, Duration.ZERO, Duration.ZERO, 0, 0, 5000);
        Figures steady =
                run(TOWN, load(3, 30, "healthy").withLink(link), Transport.TCP).steady();

        assertThat(steady.rate(Rate.BYTES_PER_CLIENT_SECOND).orElseThrow()).isBetween(3000.0, 5100.0);
    }

    @Test
    void aTinyFramePoolShedsFramesInTurnAndWarnsOnce() {
        Stages stages = new Stages(List.of(
                new Stages.Stage(Duration.ZERO, 40),
                new Stages.Stage(Duration.ofSeconds(5), 40),
                new Stages.Stage(Duration.ZERO, 2),
                new Stages.Stage(Duration.ofSeconds(5), 2)));
        Report report =
                run(with(TOWN, "FramePoolBudgetBytes=8KiB"), Workload.defaults().withStages(stages), Transport.WS);

        assertThat(server(report, "pools.frame.peak_bytes")).isLessThanOrEqualTo(8192);
        assertThat(server(report, "pools.frame.refusals"))
                .isEqualTo(server(report, "counters.skipped_pool"))
                .isPositive();
        assertThat(report.warnings())
                .filteredOn(warning -> warning.contains("-o FramePoolBudgetBytes"))
                .hasSize(1);
        assertThat(report.total().count(Counter.DIVERGENCES)).isZero();
        JsonNode last = ReportWriter.tree(report).get("intervals").get(9);
        assertThat(last.at("/counters/value_checks").asLong()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"IngressPoolBudgetBytes=12KiB", "MaxSessions=3"})
    void aFullServerRefusesTheRestAndTheReportNamesTheLimit(String limit) {
        Report report = run(with(VILLAGE, limit), load(5, 2, "healthy"), Transport.WS);

        assertThat(report.total().count(Clients.JOINED)).isEqualTo(3);
        assertThat(report.total().count(Clients.REFUSED)).isEqualTo(2);
        assertThat(report.invalidReasons()).singleElement().asString().contains("2 of 5", limit.split("=")[0]);
    }

    @Test
    void commandsBeyondTheBucketOrTheRingAreDroppedAndCounted() {
        Report limited = run(VILLAGE, load(1, 4, "healthy").withCommandRateHz(200), Transport.WS);
        Report overflowing = run(
                with(VILLAGE, "IngressRingBytes=64").withTickRateHz(2),
                load(1, 4, "healthy").withCommandRateHz(100),
                Transport.WS);

        assertThat(server(limited, "counters.commands_applied")).isCloseTo(120 * 6, within(15.0));
        assertThat(server(limited, "counters.commands_applied") + server(limited, "counters.commands_rate_limited"))
                .isEqualTo(limited.total().count(Counter.COMMANDS));
        assertThat(server(overflowing, "counters.commands_ring_full")).isPositive();
        assertThat(overflowing.warnings())
                .satisfiesExactly(
                        lost -> assertThat(lost).contains("commands_lost"),
                        cause -> assertThat(cause).contains("dropped"));
        assertThat((double) overflowing.total().count(Counter.COMMANDS_LOST))
                .isEqualTo(server(overflowing, "counters.commands_ring_full"));
    }

    @Test
    void clientsThatAreThrownOutMakeTheRunInvalid() {
        Report report = run(VILLAGE, load(2, 20, "healthy").withCommandRateHz(1000), Transport.WS);

        assertThat(report.invalidReasons()).singleElement().asString().contains("threw out 2 clients");
    }

    @Test
    void lostFramesAreCountedWhenTheyAreLost() {
        Workload load = load(20, 10, "lossy").withStages(Stages.of(20, Duration.ofSeconds(20), Duration.ofSeconds(20)));
        Report report = run(VILLAGE, load, Transport.UDP);

        assertThat(shareLost(report.steady())).isCloseTo(shareLost(report.total()), withinPercentage(20));
        assertThat(report.intervals().subList(25, 40)).allMatch(interval -> interval.count(Counter.LOST_FRAMES) > 0);
        assertThat(report.total().count(Counter.LOST_FRAMES) + report.total().count(Counter.FRAMES))
                .isCloseTo((long) server(report, "counters.frames_sent"), within(10L));
    }

    @Test
    void aGeneratorThatIsHeldUpLagsForAsManyFramesAsItDelays() {
        try (Simulator simulator = new Simulator(
                Worlds.create(VILLAGE), VILLAGE, load(10, 20, "healthy"), Transport.WS, ClientHooks.NONE)) {
            simulator.advanceTo(Duration.ofSeconds(15).toNanos());
            long awakeNanos = simulator.nowNanos() + Duration.ofMillis(400).toNanos();
            simulator.clients().poll(() -> awakeNanos);

            Figures figures =
                    simulator.clients().takeReading(awakeNanos).cohorts().get(0).figures();
            assertThat(figures.histogram(Metric.GENERATOR_LAG).percentile(99)).isBetween(150.0, 300.0);
        }
    }

    @Test
    void aRampThatWasChosenStaysWhenTheClientsChange() {
        Stages usual = Workload.defaults().stages();

        assertThat(usual.changed(8000, null, null).ramp()).hasSeconds(16);
        assertThat(usual.changed(null, usual.ramp(), null)
                        .changed(8000, null, null)
                        .ramp())
                .isEqualTo(usual.ramp());
    }

    @Test
    void stagesRampUpAndDownAndUpAgain() {
        Stages stages = new Stages(IntStream.of(10, 10, 2, 6)
                .mapToObj(clients -> new Stages.Stage(Duration.ofSeconds(2), clients))
                .toList());
        Report report = run(VILLAGE, Workload.defaults().withStages(stages), Transport.WS);

        assertThat(report.total().histogram(Metric.JOIN_TIME).count()).isEqualTo(14);
        assertThat(report.total().count(Clients.JOINED)).isEqualTo(10);
        assertThat(report.total().closeCount() + report.total().count(Counter.RECONNECTS))
                .isZero();
        assertThat(server(report, "sessions")).isEqualTo(6);
    }

    private static double shareLost(Figures figures) {
        return (double) figures.count(Counter.LOST_FRAMES) / figures.count(Counter.FRAMES);
    }

    private static Workload load(int clients, int seconds, String mix) {
        return Workload.defaults()
                .withStages(Stages.of(clients, null, Duration.ofSeconds(seconds)))
                .withCohorts(Cohort.parseMix(mix, List.of()));
    }

    private static ServerSpec with(ServerSpec server, String assignment) {
        return server.withOptions(server.options().withAssignment(assignment));
    }

    private static Report run(ServerSpec server, Workload load, Transport transport) {
        return Simulation.run(server, load, transport, Supervisor.NONE);
    }

    private static double server(Report report, String path) {
        return report.servers()
                .get(0)
                .json()
                .requiredAt("/" + path.replace('.', '/'))
                .doubleValue();
    }
}
