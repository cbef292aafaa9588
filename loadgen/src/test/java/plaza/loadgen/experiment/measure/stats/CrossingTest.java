package plaza.loadgen.experiment.measure.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CrossingTest {
    private static final double[] X =
            DoubleStream.iterate(10, x -> x * 4).limit(8).toArray();
    private final Random random = new Random(1);

    @Test
    void theIntervalIsNarrowAndHoldsTheTrueCrossing() {
        List<Crossing> found = Stream.generate(
                        () -> sweep(x -> 0.1 * Math.log(x / 1500)).orElseThrow())
                .limit(200)
                .toList();
        assertThat(found)
                .filteredOn(each -> each.low() < 1500 && 1500 < each.high())
                .hasSizeGreaterThan(180);
        assertThat(found).allMatch(each -> each.high() / each.low() < 3);
    }

    @Test
    void aShapeThatAlwaysWinsHasNoCrossing() {
        assertThat(sweep(x -> 0.2)).isEmpty();
        assertThat(sweep(x -> -0.2)).isEmpty();
    }

    @Test
    void noiseAloneIsSeldomTakenForACrossing() {
        assertThat(Stream.generate(() -> sweep(x -> 0)).limit(200).filter(Optional::isPresent))
                .hasSizeLessThan(5);
    }

    private Optional<Crossing> sweep(DoubleUnaryOperator logRatio) {
        return Crossing.find(
                X,
                Arrays.stream(X)
                        .mapToObj(x -> DoubleStream.generate(
                                        () -> logRatio.applyAsDouble(x) + 0.04 * random.nextGaussian())
                                .limit(12)
                                .toArray())
                        .toArray(double[][]::new),
                Estimate.ALPHA);
    }
}
