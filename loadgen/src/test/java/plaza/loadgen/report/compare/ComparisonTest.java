package plaza.loadgen.report.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.file.Format;
import plaza.loadgen.report.threshold.BotMetrics;

class ComparisonTest {
    private static Comparison compare(Tally base, Tally candidate, String... tolerances) {
        return Comparison.of(
                Reports.of(base),
                Reports.of(candidate),
                Arrays.stream(tolerances)
                        .map(text -> Tolerance.parse(text, MetricSet.BUILT_IN))
                        .toList());
    }

    private static Report withTicks(Run.Mode mode, long tickMicros) {
        Run live = Reports.run();
        Run run = new Run(
                live.version(),
                1,
                "",
                mode,
                live.startedAt(),
                live.schedule(),
                Map.of(),
                Map.of(),
                live.machine(),
                null);
        return Report.builder(run)
                .cohort("healthy", Reports.frames(1000))
                .server(ServerStats.of("", Reports.server(100, tickMicros)))
                .build();
    }

    @Test
    void onAnotherServerSlowerAnswersAndMoreTimeoutsAreRegressionsAndPlazasFiguresAreNotListed() {
        Comparison comparison = compare(answers(40, 0), answers(60, 1));

        assertThat(comparison.regressions())
                .extracting(change -> change.tolerance().path().toString())
                .containsExactly("move_reply.p99", "timeouts");
        assertThat(comparison.changes())
                .extracting(change -> change.tolerance().path().toString())
                .noneMatch(path -> path.matches("(frame|server).*"));
    }

    private static Tally answers(long millis, long timeouts) {
        Tally tally = new Tally();
        tally.limitTo(MetricSet.OF_MESSAGES);
        tally.record(Metric.named("move_reply", Unit.MILLISECONDS), millis * 1000);
        tally.add(BotMetrics.TIMEOUTS, timeouts);
        return tally;
    }

    @Test
    void anInterruptedRunProvesNothing() {
        Report cutShort = Report.builder(Reports.run())
                .cohort("healthy", Reports.frames(1000))
                .partial(true)
                .build();
        Comparison comparison = Comparison.of(Reports.of(Reports.frames(1000)), cutShort, List.of());

        assertThat(comparison.outcome()).isEqualTo(Outcome.INVALID);
        assertThat(comparison.invalidReasons())
                .singleElement()
                .asString()
                .startsWith("Candidate: The run was interrupted");
    }

    @Test
    void theTickTimeOfTwoSimulationsCountsOnlyWhenItIsAskedFor() {
        Report fast = withTicks(Run.Mode.SIMULATED, 1000);
        Report slow = withTicks(Run.Mode.SIMULATED, 9000);

        assertThat(Comparison.of(fast, slow, List.of()).regressions()).isEmpty();
        assertThat(Comparison.of(fast, slow, List.of(Tolerance.parse("server.tick_time.p99=50%", MetricSet.BUILT_IN)))
                        .regressions())
                .hasSize(1);
        assertThat(Comparison.of(withTicks(Run.Mode.LIVE, 1000), withTicks(Run.Mode.LIVE, 9000), List.of())
                        .regressions())
                .extracting(Change::metric)
                .containsExactly("server.tick_time.p99");
    }

    @Test
    void aRunHasNoRegressionAgainstItself() {
        Report report = Reports.troubled(2).build();
        Comparison comparison = Comparison.of(report, report, List.of());

        assertThat(comparison.outcome()).isEqualTo(Outcome.PASSED);
        assertThat(comparison.warnings()).isEmpty();
    }

    @Test
    void onlyAChangeForTheWorseIsARegression() {
        assertThat(compare(Reports.frames(20_000), Reports.frames(24_000)).regressions())
                .extracting(Change::metric)
                .containsExactly("frame_latency.p50");
        assertThat(compare(Reports.frames(24_000), Reports.frames(10_000)).regressions())
                .isEmpty();
        assertThat(compare(Reports.frames(1, 1), Reports.frames(1)).regressions())
                .extracting(Change::metric)
                .containsExactly("frames_per_client_second");
    }

    @Test
    void noiseNearZeroPassesByDefaultButAGivenToleranceIsExact() {
        assertThat(compare(Reports.frames(1000), Reports.frames(1200)).outcome())
                .isEqualTo(Outcome.PASSED);
        assertThat(compare(Reports.frames(1000), Reports.frames(1200), "frame_latency.p99=10%")
                        .outcome())
                .isEqualTo(Outcome.FAILED);
        assertThat(compare(Reports.frames(1000), Reports.frames(1100), "frame_latency.p99=10%")
                        .outcome())
                .isEqualTo(Outcome.PASSED);
        assertThat(compare(Reports.frames(1000), Reports.frames(1200), "frame_latency.p99=100us")
                        .outcome())
                .isEqualTo(Outcome.FAILED);
    }

    @Test
    void troubleThatTheBaseDidNotHaveIsARegression() {
        Tally candidate = Reports.frames(1000);
        candidate.add(Counter.DIVERGENCES, 1);
        candidate.record(Metric.STALL_RUN, 1_000_000);

        assertThat(compare(Reports.frames(1000), candidate).regressions())
                .extracting(Change::metric)
                .containsExactly("stall_run.p99", "divergences");
    }

    @Test
    void aFigureThatWentMissingDoesNotPass() {
        assertThat(compare(Reports.frames(1000), Reports.frames()).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(compare(Reports.frames(1000), Reports.frames(1000), "rtt.p99=10%")
                        .outcome())
                .isEqualTo(Outcome.FAILED);
    }

    @Test
    void differentWorkloadsAreWarnedOfAndAnInvalidRunSettlesNothing() {
        Report crowd = Report.builder(Reports.run(Reports.START, Map.of("world", "crowd"), null))
                .invalid("Lost.")
                .build();
        Comparison comparison = Comparison.of(Reports.of(Reports.frames(1)), crowd, List.of());

        assertThat(comparison.warnings()).singleElement().asString().contains("world: town against crowd");
        assertThat(comparison.outcome()).isEqualTo(Outcome.INVALID);
    }

    @Test
    void theManualListsEveryDefaultTolerance() throws IOException {
        String manual = Files.readString(Path.of("../docs/reports.md"));

        assertThat(Tolerance.defaultsAnd(List.of(), MetricSet.BUILT_IN))
                .allSatisfy(tolerance ->
                        assertThat(manual).contains("| `" + tolerance.path() + "` | " + tolerance.describe() + " |"));
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void everyFormatNamesTheFigures(Format format) {
        assertThat(new ComparisonResult(compare(Reports.frames(1000), Reports.frames(9000))).render(format))
                .contains("frame_latency");
    }
}
