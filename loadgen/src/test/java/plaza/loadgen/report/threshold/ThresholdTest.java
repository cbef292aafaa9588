package plaza.loadgen.report.threshold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.ServerStats;

class ThresholdTest {
    private static final Report REPORT = Report.builder(Reports.run())
            .cohort("healthy", Reports.frames(1000, 1000, 1000, 2_000_000))
            .cohort("wedged", Reports.frames())
            .steady(Reports.frames(1000))
            .server(ServerStats.of("ws://a/", Reports.server(10, 1000)))
            .server(ServerStats.of("ws://b/", Reports.server(10, 30_000)))
            .build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            frame_latency.p50<50ms             | true  | 1 ms
            frame_latency.p99 < 50ms           | false | 2 s
            Frame-Latency.P75<=1000us          | true  | 1 ms
            frame_latency.max<=2s              | true  | 2 s
            frame_latency.max<2s               | false | 2 s
            frame_latency.max<1.998s           | false | 2000.895 ms
            steady:frame_latency.max<2ms       | true  | 1 ms
            frame_latency.count>=4             | true  | 4
            divergences==0                     | true  | 0
            counters.frames!=4                 | false | 4
            bytes>2KiB                         | true  | 2.73 KiB
            affected_share<1%                  | true  | 0%
            clients.refused==0                 | true  | 0
            clients.closed.1013==0             | true  | 0
            rebuilds_per_client_minute<0.1     | true  | 0
            rtt.p99<1s                         | false | no data
            healthy:rebuild_time.max<=2s       | true  | never happened
            rebuild_interval.p50>10s           | true  | never happened
            stall_run.count>0                  | false | 0
            wedged:stall_run.max<1s            | false | no data
            wedged:divergences==0              | false | no data
            generator.cpu_cores<1              | false | no data
            server.tick_time.p99<25ms          | false | 30 ms on ws://b/
            server.steady_tick_time.p99<50ms   | false | no data on ws://a/
            server.tick_time.p99<50ms          | true  | 30 ms on ws://b/
            server.pools.frame.refusals==0     | true  | 0 on ws://a/
            server.pools.state.refusals==0     | false | no data on ws://a/
            """)
    void aThresholdIsJudgedAndShowsWhatWasMeasured(String expression, boolean passed, String measured) {
        Judgement judgement = Threshold.parse(expression).judge(REPORT);

        assertThat(judgement.measured()).isEqualTo(measured);
        assertThat(judgement.passed()).isEqualTo(passed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            frame_latancy.p99<50ms      | Did you mean 'frame_latency.p99'?
            divergence==0               | Did you mean 'divergences'?
            server.tick_tim.p99<5ms     | Did you mean 'server.tick_time.p99'?
            frame_latency.p101<50ms     | There is no percentile p101
            frame_latency.maximum<50ms  | Unknown statistic
            frame_latency<50ms          | such as frame_latency.p99
            frame_latency.p99<50        | Write 50s for seconds or 50ms
            rebuilds<5ms                | is not a number
            rebuilds<NaN                | is not a number
            affected_share<5            | needs a percent sign
            frame_latency.p99           | in quotes
            divergences=0               | one of < <=
            divergences=<0              | one of < <=
            divergences==               | one of < <=
            healthy:server.ticks>1      | Leave out 'healthy:'
            steady:affected_share<1%    | Leave out 'steady:'
            steady:clients.stalled==0   | Leave out 'steady:'
            helthy:rebuilds==0          | Did you mean 'healthy'?
            """)
    void aMistakeIsFoundBeforeTheRunAndShowsTheFix(String expression, String message) {
        assertThatThrownBy(() -> Threshold.parse(expression).check(MetricSet.BUILT_IN, List.of("healthy")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(expression)
                .hasMessageContaining(message);
    }

    @Test
    void anInvalidRunComesBeforeAFailedThreshold() {
        Report invalid =
                Reports.troubled(1).invalid("The generator was saturated.").build();

        assertThat(Reports.judged(invalid, "frames==0").outcome()).isEqualTo(Outcome.INVALID);
        assertThat(Reports.judged(REPORT, "frames==4", "frames==0").outcome()).isEqualTo(Outcome.FAILED);
        assertThat(Reports.judged(REPORT, "frames==4").outcome()).isEqualTo(Outcome.PASSED);
    }

    @Test
    void aPathGivesOneValueToRankRunsBy() {
        assertThat(MetricPath.parse("server.tick_time.p50").value(REPORT).orElseThrow())
                .isCloseTo(30, within(0.03));
        assertThat(MetricPath.parse("stall_run.p99").value(REPORT)).hasValue(0);
        assertThat(MetricPath.parse("rtt.p99").value(REPORT)).isEmpty();
    }

    @Test
    void everyUsualPathParsesToItself() {
        assertThat(MetricPath.usual(MetricSet.BUILT_IN))
                .allSatisfy(
                        path -> assertThat(MetricPath.parse(path.toString())).hasToString(path.toString()));
    }
}
