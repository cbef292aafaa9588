package plaza.loadgen.report.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DistributionTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final Histogram expected = new Histogram(Distribution.DIGITS);

    @ParameterizedTest
    @CsvSource({"0, 3", "300, 300", "512, 1", "5, 2000", "2000, 5"})
    void aSumHasEverySampleOfItsPartsHoweverFewOrManyTheyHave(int firstCount, int secondCount) {
        Distribution sum = drawn(firstCount);
        sum.add(drawn(secondCount));

        assertThat(sum.count()).isEqualTo(firstCount + secondCount);
        assertThat(sum.toHistogram()).isEqualTo(expected);
        sum.reset();
        assertThat(sum.toHistogram().getTotalCount()).isZero();
    }

    private Distribution drawn(int count) {
        Distribution distribution = new Distribution(Metric.RTT.unit(), Distribution.DIGITS);
        random.longs(count, 0, 5_000_000).forEach(sample -> {
            distribution.record(sample);
            expected.recordValue(sample);
        });
        return distribution;
    }
}
