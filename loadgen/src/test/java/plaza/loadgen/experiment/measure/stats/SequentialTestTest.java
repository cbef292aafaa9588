package plaza.loadgen.experiment.measure.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A round's ratio has a spread of 1.5% unless a test says otherwise. */
class SequentialTestTest {
    private static final int EXPERIMENTS = 400;
    private static final double SPREAD = 0.015;

    private final Random random = new Random(1);

    @Test
    void theLooksTogetherNeverSpendMoreThanTheWholeAlpha() {
        for (int firstLook : new int[] {2, 4, 8}) {
            AtomicInteger left = new AtomicInteger(10_000);
            List<Double> early = new ArrayList<>();
            double last =
                    new SequentialTest(firstLook).run(() -> left.getAndDecrement() > 0, alpha -> !early.add(alpha));

            assertThat(last + early.stream().mapToDouble(alpha -> alpha).sum()).isBetween(0.0499, Estimate.ALPHA);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 24})
    void howeverOftenItLooksAnArmSeldomDiffersFromItself(int mostRounds) {
        assertThat(shareOf(experiments(1, 0.1, mostRounds), ArmVerdict.BETTER, ArmVerdict.WORSE))
                .isLessThan(Estimate.ALPHA);
    }

    @Test
    void anArmIsFoundEquivalentToItselfWithinEightRounds() {
        assertThat(shareOf(experiments(1, SPREAD, 8), ArmVerdict.NO_DIFFERENCE)).isGreaterThan(0.95);
    }

    @Test
    void aChangeOfJustTheMarginIsSeldomCalledNoDifference() {
        assertThat(shareOf(experiments(1.03, SPREAD, 24), ArmVerdict.NO_DIFFERENCE))
                .isLessThan(Estimate.ALPHA);
    }

    @Test
    void aCostOfTenPercentIsFoundInAFewRoundsAndWithinItsInterval() {
        List<Contrast> results = experiments(1.1, SPREAD, 24);

        assertThat(shareOf(results, ArmVerdict.WORSE)).isGreaterThan(0.99);
        assertThat(results.stream()
                        .mapToInt(result -> result.change().repeats())
                        .average()
                        .orElseThrow())
                .isLessThan(4.5);
        assertThat(results)
                .filteredOn(result -> result.figures()[1] < 1.1 && 1.1 < result.figures()[2])
                .hasSizeGreaterThan(EXPERIMENTS * 95 / 100);
    }

    private List<Contrast> experiments(double ratio, double spread, int mostRounds) {
        return Stream.generate(() -> {
                    List<Double> ratios = new ArrayList<>();
                    double alpha = new SequentialTest(4)
                            .run(
                                    () -> ratios.size() < mostRounds
                                            && ratios.add(ratio * Math.exp(spread * random.nextGaussian())),
                                    early -> contrast(ratios, early).isDecisive());
                    return contrast(ratios, alpha);
                })
                .limit(EXPERIMENTS)
                .toList();
    }

    private static Contrast contrast(List<Double> ratios, double alpha) {
        return Contrast.of(
                ratios.stream().mapToDouble(ratio -> 1).toArray(),
                ratios.stream().mapToDouble(ratio -> ratio).toArray(),
                0.03,
                alpha,
                false);
    }

    private static double shareOf(List<Contrast> results, ArmVerdict... verdicts) {
        return (double) results.stream()
                        .map(Contrast::verdict)
                        .filter(Set.of(verdicts)::contains)
                        .count()
                / results.size();
    }
}
