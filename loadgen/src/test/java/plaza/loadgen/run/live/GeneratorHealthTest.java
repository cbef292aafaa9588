package plaza.loadgen.run.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.Tally;

class GeneratorHealthTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # Hz | lag p99 | longest | warm-up's lag | busy | valid | the one message
              20 |      24 |      99 |            24 | 0.9  | true  |
              20 |      26 |      26 |             0 | 0.5  | true  | near its limit: up to 26 ms
              20 |      51 |      51 |           400 | 0.5  | false | p99 was 51 ms, and the limit is 50 ms
             100 |      12 |      12 |             0 | 0.5  | true  |
             100 |      26 |      26 |             0 | 0.5  | false | the limit is 25 ms
              20 |       1 |     101 |             0 | 0.5  | true  | held up for 101 ms, so the very highest
              20 |       1 |    1010 |             0 | 0.5  | false | held up for 1010 ms, and its clients with it
               1 |       1 |    1900 |             0 | 0.5  | true  |
               1 |       1 |    2010 |             0 | 0.5  | false | and its clients with it
              20 |       1 |       1 |             0 | 0.91 | false | an event loop was busy 91% of the time
              20 |       1 |       1 |            51 | 0.5  | true  | lagged by 51 ms (p99) while it warmed up
            """)
    void lagAndBusyLoopsAreJudgedAgainstTheTick(
            int hertz,
            long lagMillis,
            long longestMillis,
            long earlyMillis,
            double busyShare,
            boolean isValid,
            @Nullable String message) {
        Tally steady = lagging(lagMillis);
        steady.record(Metric.GENERATOR_LAG, longestMillis * 1000);
        Tally total = Tally.sumOf(List.of(steady, lagging(earlyMillis)));

        Report report = judged(
                new GeneratorHealth(1000, OptionalDouble.of(hertz), 1000.0 * hertz, busyShare, 1), total, steady);

        assertThat(report.valid()).isEqualTo(isValid);
        assertThat(report.invalid()).allMatch(reason -> reason.side() == InvalidReason.Side.GENERATOR);
        assertThat(Stream.concat(report.invalidReasons().stream(), report.warnings().stream()))
                .hasSize(message == null ? 0 : 1)
                .allSatisfy(text -> assertThat(text).contains(message));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # lag | frames/s | busy | idle cores | what 1,000 clients at 20 Hz are told
                1 |    20000 | 0.95 |          1 | About 520 clients would fit.
               80 |    20000 | 0.8  |          1 | About 620 clients would fit.
               80 |    20000 | 0.3  |          0 | About 500 clients would fit.
               80 |    20000 | 0.3  |        0.1 | About 660 clients would fit.
               80 |     5000 | 1    |          1 | About 120 clients would fit.
               80 |    90000 | 0.61 |          1 | About 810 clients would fit.
               80 |        0 | 1    |          0 | ms. Use fewer clients
               80 |    20000 | 0.1  |          1 | ms. Its busiest event loop ran 10% of the time, with CPU to spare.
               80 |    20000 | 0.02 |          0 | ms. Its busiest event loop ran 2% of the time, and other work took the CPU.
            """)
    void aGeneratorThatRanOutSaysHowManyClientsWouldFit(
            long lagMillis, double framesPerSecond, double busyShare, double idleCores, String advice) {
        Tally lag = lagging(lagMillis);

        Report report = judged(
                new GeneratorHealth(1000, OptionalDouble.of(20), framesPerSecond, busyShare, idleCores), lag, lag);

        assertThat(report.invalidReasons()).singleElement().asString().contains(advice);
    }

    private static Tally lagging(long millis) {
        Tally tally = new Tally();
        IntStream.range(0, 1000).forEach(i -> tally.record(Metric.GENERATOR_LAG, millis * 1000));
        return tally;
    }

    private static Report judged(GeneratorHealth health, Figures total, Figures steady) {
        Report.Builder report = Report.builder(Reports.run());
        health.judge(total, steady, report);
        return report.build();
    }
}
