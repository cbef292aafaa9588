package plaza.loadgen.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.loadgen.report.compare.Comparison;
import plaza.loadgen.report.compare.ComparisonResult;
import plaza.loadgen.report.compare.Tolerance;
import plaza.loadgen.report.json.ReportReader;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.merge.ShardMerge;
import plaza.loadgen.report.merge.ShardReport;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Shard;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Timeline;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.file.Format;
import plaza.loadgen.report.render.file.Result;
import plaza.loadgen.report.render.file.RunResult;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.spec.workload.ShardId;

/** Reports that have metrics which this release does not know, or that lack some which it does. */
class OpenMetricsTest {
    private static final Metric HIT_LATENCY = Metric.named("hit_latency", Unit.MILLISECONDS);
    private static final Counter KILLS = Counter.named("kills");
    private static final Report HUNT = hunt(Reports.run(), 120_000);

    /** The hunters hit once and kill three times, and the healthy do neither. The report is saved and read again. */
    private static Report hunt(Run run, long hitMicros) {
        Tally hunters = Reports.frames(1000);
        hunters.add(Counter.named("upload_bytes"), 2048);
        hunters.add(KILLS, 3);
        hunters.record(HIT_LATENCY, hitMicros);
        Timeline timeline = new Timeline();
        timeline.add(0, 1000, 1, Reports.frames(1000));
        timeline.add(1000, 2000, 2, hunters);
        return saved(Report.builder(run)
                .cohort("healthy", Reports.frames(1000))
                .cohort("hunters", hunters)
                .steady(hunters)
                .intervals(timeline.intervals())
                .build());
    }

    private static Report saved(Report report) {
        return ReportReader.parse(ReportWriter.write(report));
    }

    private static String words(Result result) {
        return result.summary(Style.PLAIN).replaceAll("\\s+", " ");
    }

    private static Run shard(int index, String version) {
        Run run = Reports.run();
        return new Run(
                version,
                1,
                run.target(),
                run.mode(),
                run.startedAt(),
                run.schedule(),
                run.workload(),
                run.options(),
                run.machine(),
                new Shard(new ShardId(index, 2), 4, true, Duration.ZERO));
    }

    private static Report merged(Report one, Report other) {
        return saved(ShardMerge.merge(List.of(new ShardReport("one", one), new ShardReport("other", other))));
    }

    @Test
    void customMetricsFollowTheBuiltInOnesByName() {
        assertThat(ReportWriter.tree(HUNT).get("counters").fieldNames())
                .toIterable()
                .startsWith("frames", "bytes")
                .endsWith("kills", "upload_bytes");
    }

    @Test
    void customMetricsAreInEveryOutput() {
        RunResult result = new RunResult(Reports.judged(HUNT, "hit_latency.p99<100ms"));

        assertThat(words(result))
                .contains("hit_latency 1 120 ms", "kills 3 steady 3 healthy - hunters 3", "upload_bytes 2 KiB");
        assertThat(result.render(Format.CSV))
                .contains(
                        "run,,hit_latency.count,1,number",
                        "steady,,kills,3,number",
                        "cohort,hunters,upload_bytes,2048,bytes",
                        "interval,2,kills,3,number",
                        "interval,2,hit_latency.p99,")
                .doesNotContain("healthy,kills", "interval,1,kills");
        assertThat(result.render(Format.HLOG))
                .contains(
                        "Tag=hit_latency,",
                        "Tag=hunters:hit_latency,",
                        "Tag=steady:hit_latency,",
                        "Tag=interval.hit_latency,")
                .doesNotContain("healthy:hit_latency");
        assertThat(result.render(Format.HTML)).contains("hit_latency.p99", "kills a second");
        assertThat(result.render(Format.XML)).contains("<failure message=\"measured: 120 ms\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hit_latency.p99<200ms         | true  | 120 ms
            steady:Hit-Latency.max<0.1s   | false | 120 ms
            hunters:counters.kills==3     | true  | 3
            upload_bytes<1KiB             | false | 2 KiB
            healthy:kills==0              | false | no data
            healthy:hit_latency.count==0  | false | no data
            hit_latancy.p99<1s            | false | no data. Unknown metric 'hit_latancy.p99'. Did you mean 'hit_latency.p99'?
            """)
    void customMetricsAreJudged(String expression, boolean passed, String measured) {
        assertThat(Threshold.parse(expression).judge(HUNT))
                .extracting(Judgement::passed, Judgement::measured)
                .containsExactly(passed, measured);
    }

    @Test
    void aThresholdIsCheckedAgainstTheMetricsAtHand() {
        MetricSet unverified = MetricSet.BUILT_IN.filter(one -> !one.equals(Counter.DIVERGENCES));

        assertThatThrownBy(() -> Threshold.parse("hit_latancy.p99<1s").check(HUNT.knownMetrics()))
                .hasMessageContaining("Did you mean 'hit_latency.p99'?");
        assertThatThrownBy(() -> Threshold.parse("hit_latency.p99<5").check(HUNT.knownMetrics()))
                .hasMessageContaining("5ms");
        assertThatThrownBy(() -> Threshold.parse("kills>0").check(MetricSet.BUILT_IN))
                .hasMessageContaining("Unknown metric 'kills'");
        assertThatThrownBy(
                        () -> Threshold.parse("divergences_per_client_minute<1").check(unverified))
                .hasMessageContaining("This run does not measure divergences_per_client_minute.");
    }

    @Test
    void customMetricsAreComparedAndGatedByATolerance() {
        Report slower = hunt(Reports.run(), 240_000);
        Comparison shown = Comparison.of(HUNT, slower, List.of());
        Comparison gated =
                Comparison.of(HUNT, slower, List.of(Tolerance.parse("hit_latency.p99=50ms", HUNT.knownMetrics())));

        assertThat(words(new ComparisonResult(shown)))
                .startsWith("PASSED")
                .contains("hit_latency.p99 120 ms 240 ms +100.0% skipped");
        assertThat(new ComparisonResult(shown).render(Format.JSON)).contains("\"tolerance_share\": null");
        assertThat(words(new ComparisonResult(gated)))
                .startsWith("REGRESSION")
                .contains("hit_latency.p99 went from 120 ms to 240 ms");
    }

    @Test
    void shardsAddUpTheirCustomMetrics() {
        Report whole = merged(hunt(shard(0, "2"), 1000), hunt(shard(1, "2"), 2000));

        assertThat(whole.total().histogram(HIT_LATENCY).mean()).isEqualTo(1.5);
        assertThat(List.of(
                        whole.total().count(KILLS),
                        whole.steady().count(KILLS),
                        whole.intervals().get(1).count(KILLS)))
                .containsOnly(6L);
    }

    @Test
    void aShardWithoutACustomMetricCountedNothingUnlessItIsOfAnotherRelease() {
        Function<String, Report> withIdleShardOf = version -> merged(
                hunt(shard(0, "2"), 1000),
                Report.builder(shard(1, version))
                        .cohort("hunters", Reports.frames(1000))
                        .build());

        assertThat(withIdleShardOf.apply("2").total().count(KILLS)).isEqualTo(3);
        assertThat(ReportWriter.write(withIdleShardOf.apply("1"))).doesNotContain("kills", "hit_latency");
    }

    @Test
    void aBuiltInMetricThatAReportLacksIsNoDataEverywhere() {
        Tally lacking = Reports.frames(1000);
        List.of(Metric.STALL_RUN, Counter.REBUILDS).forEach(lacking::omit);
        Report report = saved(Reports.troubled(2)
                .cohort("healthy", lacking)
                .cohort("slow", lacking)
                .steady(lacking)
                .build());
        RunResult result = new RunResult(report);

        assertThat(words(result))
                .contains("joined; no divergence, no freeze.", "No data in this report: stall_run.", "% - - 0 2");
        assertThat(result.render(Format.HLOG)).doesNotContain("stall_run");
        assertThat(result.render(Format.CSV)).doesNotContain("stall_run", "stalls_per", "rebuilds");
        assertThat(Reports.judged(
                                report,
                                "stall_run.count==0",
                                "rebuilds<99",
                                "rebuilds_per_client_minute<99",
                                "rebuilds_by_cause.stale==0")
                        .thresholds())
                .extracting(Judgement::measured)
                .containsOnly("no data");
    }

    @Test
    void namesThatWouldBeMisreadOrAreTooManyAreRefused() {
        Tally full = new Tally();
        full.record(HIT_LATENCY, 1);
        IntStream.range(0, Tally.MAX_CUSTOM).forEach(i -> full.add(Counter.named("c" + i), 1));

        assertThatThrownBy(() -> full.add(KILLS, 1)).hasMessageContaining("no room for kills");
        assertThatThrownBy(() -> full.record(Metric.named("hit_latency", Unit.BYTES), 1))
                .hasMessageContaining("both ms and bytes");
        assertThatThrownBy(() -> Metric.named("rtt", Unit.BYTES)).hasMessageContaining("both ms and bytes");
        assertThatThrownBy(() -> Counter.named("served_share")).hasMessageContaining("is a rate");
        assertThatThrownBy(() -> Counter.named("a,b")).hasMessageContaining("cannot name a metric");
    }

    @Test
    void everyBuiltInMetricHasARowInTheDocs() throws IOException {
        String docs = Files.readString(Path.of("../docs/metrics.md"));

        assertThat(MetricSet.BUILT_IN.all())
                .allSatisfy(one -> assertThat(docs).containsPattern("\\n\\| [^|]*`" + one.key() + "`"));
    }
}
