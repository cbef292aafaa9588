package plaza.loadgen.report.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import plaza.engine.text.InputException;
import plaza.loadgen.report.findings.Findings;
import plaza.loadgen.report.json.ReportReader;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.GeneratorUsage;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Shard;
import plaza.loadgen.spec.workload.ShardId;

class ShardMergeTest {
    private static final Map<String, String> TOWN = Map.of("world", "town");

    private static Report.Builder shard(int index, long startSeconds, boolean aligned, Map<String, String> workload) {
        return Report.builder(Reports.run(
                Reports.START.plusSeconds(startSeconds),
                workload,
                new Shard(new ShardId(index, 3), 3, aligned, Duration.ZERO)));
    }

    private static Report.Builder shard(int index) {
        return shard(index, 0, true, TOWN).cohort("healthy", Reports.frames(1000));
    }

    private static Report merge(Report.Builder... shards) {
        return ShardMerge.merge(Arrays.stream(shards)
                .map(shard -> new ShardReport("a file", ReportReader.parse(ReportWriter.write(shard.build()))))
                .toList());
    }

    @Test
    void theMergedHistogramIsThatOfThePooledSamples() {
        Random random = new Random(7);
        Histogram pooled = new Histogram(3);
        Report.Builder[] shards = new Report.Builder[3];
        for (int index = 0; index < 3; index++) {
            long[] samples = random.longs(1000L * (3 - index), 1, (long) Math.pow(100, index + 1))
                    .toArray();
            Arrays.stream(samples).forEach(pooled::recordValue);
            shards[index] = shard(index, 0, true, TOWN).cohort("healthy", Reports.frames(samples));
        }

        Report merged = merge(shards);

        assertThat(merged.total().histogram(Metric.FRAME_LATENCY).toHistogram()).isEqualTo(pooled);
        assertThat(merged.total().count(Counter.FRAMES)).isEqualTo(6000);
        assertThat(merged.valid()).isTrue();
    }

    @Test
    void eachShardsFreezesAndClosesKeepTheirPlaceInTime() {
        Report merged = merge(
                Reports.frozenOnce(shard(0, 0, false, TOWN), "tabs"),
                Reports.frozenOnce(shard(1, 1, false, TOWN), "tabs"),
                Reports.frozenOnce(shard(2, 2, false, TOWN), "tabs"));

        assertThat(Findings.textsOf(merged))
                .anyMatch(text -> text.startsWith("All 3 closes with code 1013 were in 'tabs', between 6 s and 9 s:"))
                .contains(
                        "All 3 freezes were in 'tabs', between 2.5 s and 8.5 s; the longest took 4 s, starting at 2.5 s.");
    }

    @Test
    void aShardWithoutTimelinesLeavesTheWholeRunWithout() {
        assertThat(merge(Reports.frozenOnce(shard(0), "healthy"), shard(1), shard(2))
                        .cohortTimelines())
                .isEmpty();
    }

    @Test
    void shardsWithoutClientsMergeToo() {
        Report merged = merge(shard(2, 0, true, TOWN), shard(0), shard(1, 0, true, TOWN));

        assertThat(merged.valid()).isTrue();
        assertThat(merged.total().count(Clients.JOINED)).isEqualTo(1);
    }

    @Test
    void theServerIsCountedOnceAndTheGeneratorsAddUp() {
        GeneratorUsage usage = new GeneratorUsage(2, 0.5, 10, 0, 0, 0, 2, "epoll");
        Report merged = merge(
                shard(0).server(ServerStats.of("ws://a/", Reports.server(400, 1)))
                        .generator(usage)
                        .note("Same."),
                shard(1).server(ServerStats.of("ws://a/", Reports.server(402, 1)))
                        .generator(usage)
                        .note("Same.")
                        .warning("Own."),
                shard(2).note("Same."));

        assertThat(merged.servers())
                .singleElement()
                .satisfies(server -> assertThat(server.ticks()).hasValue(402));
        assertThat(merged.generator()).contains(new GeneratorUsage(4, 1, 10, 0, 0, 0, 4, "epoll"));
        assertThat(merged.notes()).containsExactly("Same.");
        assertThat(merged.warnings()).containsExactly("Shard 1/3: Own.");
    }

    @Test
    void aMissingShardMakesTheRunInvalid() {
        assertThat(merge(shard(0), shard(2)).invalidReasons())
                .singleElement()
                .asString()
                .startsWith("Shard 1/3 is missing: 3 clients planned, 2 delivered.");
    }

    @Test
    void anInterruptedShardMakesTheRunInvalid() {
        assertThat(merge(shard(0), shard(1).partial(true), shard(2)).invalidReasons())
                .containsExactly("Shard 1/3 was interrupted after 22 s.");
    }

    @Test
    void shardsThatOverlapWithoutACommonStartMergeWithAWarning() {
        Report merged = merge(shard(0, 0, false, TOWN), shard(1, 0, false, TOWN), shard(2, 5, false, TOWN));

        assertThat(merged.warnings()).singleElement().asString().startsWith("Shard 2/3 started 5 s late");
        assertThat(merged.run().schedule().elapsed()).hasSeconds(27);
    }

    @Test
    void aShardThatMissesOverAQuarterOfTheDurationMakesTheRunInvalid() {
        Report merged = merge(shard(0, 0, false, TOWN), shard(1, 0, false, TOWN), shard(2, 6, false, TOWN));

        assertThat(merged.invalidReasons()).singleElement().asString().contains("less than the whole load");
    }

    @Test
    void aShardThatCouldNotReadTheServersStatisticsStillBelongs() {
        Map<String, String> unknown = new HashMap<>(TOWN);
        unknown.put("world", Run.UNKNOWN);

        assertThat(merge(shard(0, 0, true, unknown), shard(1), shard(2)).run().workload())
                .isEqualTo(TOWN);
    }

    @Test
    void aRepeatedShardOrOneFromAnotherRunIsRefused() {
        assertRefused("Shard 0/3 is repeated", shard(0), shard(0));
        assertRefused("world: town against crowd", shard(0), shard(1, 0, true, Map.of("world", "crowd")));
        assertRefused("they started at", shard(0), shard(1, 1, true, TOWN));
        assertRefused("ended before", shard(0, 0, false, TOWN), shard(1, 60, false, TOWN));
        assertRefused("use plaza compare", shard(0), Report.builder(Reports.run()));
    }

    private static void assertRefused(String message, Report.Builder... shards) {
        assertThatThrownBy(() -> merge(shards))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
