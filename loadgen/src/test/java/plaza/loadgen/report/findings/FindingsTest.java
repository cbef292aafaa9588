package plaza.loadgen.report.findings;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static plaza.engine.internal.endpoint.Transport.TCP;
import static plaza.engine.internal.endpoint.Transport.UDP;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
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
import plaza.engine.options.EngineOptions;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.json.ReportReader;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.HeldRun;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** Plants each cause in a whole run on a virtual clock, and reads the findings of its report. */
class FindingsTest {
    private static final ServerSpec TOWN =
            ServerSpec.defaults().withOptions(EngineOptions.defaults().with("Workers", "1"));
    private static final ServerSpec VILLAGE = TOWN.withEntities(3000);
    private static final Workload HEALTHY = load("healthy", 12);

    /** Too slight to do any harm, and so never to be blamed. */
    private static final Impairment GOOD_LINK = new Impairment(0.0001, ofMillis(20), ofMillis(5), 0, 0, 1 << 20);

    static Stream<Arguments> plantedCauses() {
        return Stream.of(
                planted(
                        "a blocked tick",
                        () -> held().withOneTickTaking(ofSeconds(4)).run(),
                        Cause.BLOCKED_TICK),
                planted(
                        "slow ticks",
                        () -> held().withEveryTickTaking(ofMillis(80)).run(),
                        Cause.SLOW_TICKS),
                planted(
                        "very slow ticks",
                        () -> held().withEveryTickTaking(ofMillis(400)).run(),
                        Cause.SLOW_TICKS),
                planted(
                        "a stopped server",
                        () -> held().withServerStoppedFor(ofSeconds(2)).run(),
                        Cause.SERVER_PAUSED),
                planted(
                        "a stopped generator",
                        () -> held().withGeneratorStoppedFor(ofSeconds(2)).run(),
                        Cause.GENERATOR_HELD_UP),
                planted(
                        "a generator stopped until its sessions close",
                        () -> held().withGeneratorStoppedFor(ofSeconds(5)).run(),
                        Cause.GENERATOR_HELD_UP),
                planted(
                        "a bandwidth cap on tcp",
                        () -> run(TOWN, HEALTHY.withLink(link(0, 0, 0, 4096)), TCP),
                        Cause.BANDWIDTH_CAP),
                planted(
                        "a bandwidth cap on udp",
                        () -> run(TOWN, HEALTHY.withLink(link(0, 0, 0, 4096)), UDP),
                        Cause.BANDWIDTH_CAP),
                planted("loss on tcp", () -> over(link(0.05, 20, 5, 0), TCP), Cause.PACKET_LOSS),
                planted("loss on udp", () -> over(link(0.2, 20, 5, 0), UDP), Cause.PACKET_LOSS),
                planted("jitter", () -> over(link(0, 100, 90, 0), UDP), Cause.JITTER),
                planted("latency beyond the lag allowance", () -> over(link(0, 300, 0, 0), TCP), Cause.LONG_ROUND_TRIP),
                planted("paused clients", () -> mix("hidden"), Cause.PAUSED_CLIENTS),
                planted("slow readers", () -> mix("slow"), Cause.SLOW_READERS),
                planted("wedged clients", () -> mix("wedged"), Cause.WEDGED_CLIENTS),
                planted("churn", () -> mix("churn"), Cause.CHURN),
                planted("drift", () -> mix("drift"), Cause.DRIFT),
                planted(
                        "naive recovery under loss",
                        () -> run(with(VILLAGE, "Recovery=naive"), HEALTHY.withLink(link(0.05, 0, 0, 0)), UDP),
                        Cause.NAIVE_RECOVERY,
                        Cause.PACKET_LOSS),
                planted("a small enter budget", () -> limited(VILLAGE, "EnterBudgetPerFrame=5"), Cause.ENTER_BUDGET),
                planted("a world that throws", () -> run(new ThrowingWorld(), VILLAGE, HEALTHY), Cause.WORLD_THREW));
    }

    static Stream<Arguments> plantedLimits() {
        Workload crowded = HEALTHY.withStages(Stages.of(40, Duration.ZERO, ofSeconds(3)));
        return Stream.of(
                planted(
                        "FramePoolBudgetBytes",
                        () -> run(with(VILLAGE, "FramePoolBudgetBytes=8KiB"), crowded, TCP),
                        Cause.FRAME_POOL),
                planted("StatePoolBudgetBytes", () -> limited(VILLAGE, "StatePoolBudgetBytes=16KiB"), Cause.STATE_POOL),
                planted(
                        "IngressPoolBudgetBytes",
                        () -> limited(VILLAGE, "IngressPoolBudgetBytes=12KiB"),
                        Cause.INGRESS_POOL),
                planted(
                        "KnownEntitiesPerSession",
                        () -> limited(VILLAGE, "KnownEntitiesPerSession=20"),
                        Cause.CAPPED_VIEWS),
                planted(
                        "FrameBytes",
                        () -> run(with(TOWN.withWorld("crowd"), "FrameBytes=1KiB"), load("healthy", 3), TCP),
                        Cause.FRAME_SIZE),
                planted(
                        "ObserversPerSession",
                        () -> run(
                                new ThrowingWorld(),
                                with(VILLAGE, "ObserversPerSession=1"),
                                HEALTHY.withCommandRateHz(0)),
                        Cause.OBSERVER_LIMIT),
                planted(
                        "command limit",
                        () -> run(VILLAGE, load("healthy", 3).withCommandRateHz(200), TCP),
                        Cause.COMMAND_RATE_LIMIT),
                planted(
                        "IngressRingBytes",
                        () -> run(
                                with(VILLAGE, "IngressRingBytes=64").withTickRateHz(2),
                                load("healthy", 3).withCommandRateHz(100),
                                TCP),
                        Cause.COMMAND_RING));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("plantedCauses")
    void aPlantedCauseIsNamedFirstWithNoFalseOneBesideIt(String name, Supplier<Report> run, List<Cause> planted) {
        assertNames(planted, run.get());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("plantedLimits")
    void aLimitThatBoundIsNamedFirstAndWarnedOf(String setting, Supplier<Report> run, List<Cause> planted) {
        Report report = run.get();

        assertNames(planted, report);
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("lighter") && warning.contains(setting));
    }

    @Test
    void aCleanRunHasNoFindingAndNoWarning() {
        for (Report report : List.of(over(Impairment.NONE, TCP), over(GOOD_LINK, UDP), held().run())) {
            assertThat(Findings.of(report)).isEmpty();
            assertThat(report.warnings()).isEmpty();
        }
    }

    @Test
    void aLoweredRateClassIsWarnedOf() {
        assertThat(mix("slow").warnings()).singleElement().asString().contains("lowered their rate class");
    }

    @Test
    void ticksThatCatchUpAreNotCalledFullSockets() {
        Report report = held().withOneTickTaking(ofMillis(220)).run();

        assertThat(report.servers().get(0).count(Stat.SKIPPED_SOCKET).orElseThrow())
                .isPositive();
        assertThat(Findings.textsOf(report)).isNotEmpty().noneMatch(text -> text.contains("socket"));
    }

    @Test
    void theRealTimeThatASimulatedTickTakesIsNoFinding() {
        Report simulated = over(Impairment.NONE, TCP);
        ObjectNode slow = Reports.server(200, 900_000).put("tick_rate_hz", 20).put("overruns", 200);

        assertThat(Findings.of(Report.builder(simulated.run())
                        .server(ServerStats.of("a", slow))
                        .build()))
                .isEmpty();
        assertThat(causesOf(Report.builder(Reports.run())
                        .server(ServerStats.of("a", slow))
                        .build()))
                .containsExactly(Cause.SLOW_TICKS);
    }

    @Test
    void aColdStartOrAShortStopIsNotNamedBesideALongOne() {
        Tally lagged = Reports.frames(1000);
        lagged.record(Metric.GENERATOR_LAG, 330_000);
        Report.Builder cold = Report.builder(Reports.run()).cohort("healthy", lagged);
        ObjectNode blocked = Reports.server(1, 4_000_000).put("tick_rate_hz", 20);
        blocked.set("steady_tick_time", Reports.server(100, 1000).get("tick_time"));

        assertThat(causesOf(
                        cold.server(ServerStats.of("a", Reports.server(1, 1000).put("tick_rate_hz", 20)))
                                .build()))
                .isEmpty();
        assertThat(causesOf(cold.steady(lagged).build())).containsExactly(Cause.GENERATOR_HELD_UP);
        assertThat(causesOf(cold.server(ServerStats.of("b", blocked)).build())).containsExactly(Cause.BLOCKED_TICK);
    }

    @Test
    void eachCohortOfAMixGetsItsOwnCause() {
        Workload all = load(String.join(",", Cohort.BUILT_IN), 35).withStages(Stages.of(16, null, ofSeconds(35)));

        assertThat(causesOf(run(VILLAGE, all, UDP)))
                .containsExactly(
                        Cause.PACKET_LOSS,
                        Cause.WEDGED_CLIENTS,
                        Cause.PAUSED_CLIENTS,
                        Cause.SLOW_READERS,
                        Cause.CHURN,
                        Cause.DRIFT);
    }

    @Test
    void aReportWithNoPlanGivesTheSymptomsAndBlamesNothing() {
        ObjectNode json = ReportWriter.tree(run(TOWN, HEALTHY.withLink(link(0, 0, 0, 4096)), UDP));
        json.withObject("/run").remove("plan");

        assertThat(Findings.of(ReportReader.parse(json.toString())))
                .isNotEmpty()
                .allMatch(finding -> finding.cause() == Cause.NONE)
                .noneMatch(finding -> finding.text().contains("slept"));
    }

    private static void assertNames(List<Cause> planted, Report report) {
        List<Finding> findings = Findings.of(report);

        assertThat(causesOf(report)).as("%s", findings).isEqualTo(planted);
        assertThat(findings.get(0).cause()).isEqualTo(planted.get(0));
        assertThat(Findings.of(ReportReader.parse(ReportWriter.write(report))))
                .as("once saved")
                .isEqualTo(findings);
    }

    private static List<Cause> causesOf(Report report) {
        return Findings.of(report).stream()
                .map(Finding::cause)
                .filter(cause -> cause != Cause.NONE)
                .toList();
    }

    private static Arguments planted(String name, Supplier<Report> run, Cause... causes) {
        return Arguments.of(name, run, List.of(causes));
    }

    private static HeldRun held() {
        return new HeldRun(VILLAGE, HEALTHY.withLink(GOOD_LINK));
    }

    @Test
    void anEnterBacklogIsBlamedOnTheBudgetOnlyIfTheBudgetAccountsForIt() {
        Run run = limited(VILLAGE, "EnterBudgetPerFrame=5").run();
        LongFunction<List<String>> findingsWithOwed = owed -> {
            Tally tally = Reports.frames(1000);
            tally.add(Counter.FRAMES, 1199);
            tally.record(Metric.ENTER_BACKLOG, 2_000_000);
            tally.record(Metric.ENTER_BACKLOG_DEPTH, owed);
            return Findings.textsOf(Report.builder(run).cohort("healthy", tally).build());
        };

        assertThat(findingsWithOwed.apply(200))
                .hasSize(2)
                .first()
                .isEqualTo(
                        "Views were slow to fill: 200 entities were waiting to enter one, and at 5 a frame that takes 2 s. Raise EnterBudgetPerFrame, or shrink the view.");
        assertThat(findingsWithOwed.apply(50))
                .containsExactly(
                        "The one enter backlog was in 'healthy'; the longest took 2 s, with up to 50 entities waiting to enter a view.");
    }

    private static Report over(Impairment link, Transport transport) {
        return run(VILLAGE, HEALTHY.withLink(link), transport);
    }

    private static Report mix(String cohort) {
        return run(VILLAGE, load("healthy," + cohort, 35).withLink(GOOD_LINK), TCP);
    }

    private static Report limited(ServerSpec server, String assignment) {
        return run(with(server, assignment), load("healthy", 4), TCP);
    }

    private static Impairment link(double loss, int latencyMillis, int jitterMillis, long bytesPerSecond) {
        return new Impairment(loss, ofMillis(latencyMillis), ofMillis(jitterMillis), 0, 0, bytesPerSecond);
    }

    private static Workload load(String mix, int seconds) {
        return Workload.defaults()
                .withStages(Stages.of(4, null, ofSeconds(seconds)))
                .withCohorts(Cohort.parseMix(mix, List.of()));
    }

    private static ServerSpec with(ServerSpec server, String assignment) {
        return server.withOptions(server.options().withAssignment(assignment));
    }

    private static Report run(ServerSpec server, Workload load, Transport transport) {
        return Simulation.run(server, load, transport, Supervisor.NONE);
    }

    private static Report run(World world, ServerSpec server, Workload load) {
        return Simulation.run(world, server.withEntities(null), load, TCP, ClientHooks.NONE, Supervisor.NONE);
    }

    /** Grants each session two observers, and throws at every command. */
    private static final class ThrowingWorld implements World {
        @Override
        public Schema declare(WorldSettings settings) {
            Space space = Space.of(0, 0, 10, 10, 1);
            return Schema.of("throwing", space, EntityType.of("stone")).withCommands(CommandType.of("go", space.x()));
        }

        @Override
        public void admit(Scene scene, Session session) {
            session.observeAll();
            session.observeAll();
        }

        @Override
        public void command(Scene scene, Session session, Command command) {
            throw new IllegalStateException("planted");
        }

        @Override
        public void tick(Scene scene) {}
    }
}
