package plaza.loadgen.experiment.measure.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContrastTest {
    private static final int EXPERIMENTS = 1000;
    private final Random random = new Random(1);

    @Test
    void anArmAgainstItselfIsCalledBetterOrWorseAboutOnceInTwenty() {
        for (int repeats : new int[] {3, 12}) {
            assertThat(shareOf(() -> isCalled(contrast(repeats, 1, 0.08, 1)))).isBetween(0.02, 0.075);
        }
    }

    @Test
    void moreArmsBringNoMoreFalseAlarms() {
        assertThat(shareOf(() -> IntStream.range(0, 5).anyMatch(arm -> isCalled(contrast(6, 1, 0.08, 5)))))
                .isLessThan(0.075);
    }

    @Test
    void aTenPercentSlowdownIsFoundThroughADriftThatIsFarLarger() {
        assertThat(shareOf(() -> contrast(12, 1.1, 0.04, 1).verdict() == ArmVerdict.WORSE))
                .isGreaterThan(0.95);
    }

    @Test
    void theIntervalHoldsTheTrueRatioNineteenTimesInTwenty() {
        assertThat(shareOf(() -> {
                    double[] figures = contrast(4, 1.1, 0.05, 1).figures();
                    return figures[1] < 1.1 && 1.1 < figures[2];
                }))
                .isBetween(0.925, 0.975);
    }

    @Test
    void aSureChangeWithinTheMarginIsNoDifference() {
        assertThat(contrast(12, 1.01, 0.002, 1).verdict()).isEqualTo(ArmVerdict.NO_DIFFERENCE);
    }

    @Test
    void aChangeOfJustTheMarginIsCalledNoDifferenceOnceInTwenty() {
        assertThat(shareOf(() -> contrast(12, 1.03, 0.005, 1).verdict() == ArmVerdict.NO_DIFFERENCE))
                .isBetween(0.035, 0.065);
    }

    @Test
    void oneRepeatSettlesNothing() {
        assertThat(contrast(1, 3, 0.01, 1).verdict()).isEqualTo(ArmVerdict.INCONCLUSIVE);
    }

    @Test
    void theRepeatsThatAreAdvisedUsuallySettleTheQuestion() {
        int repeats = new Contrast(new Estimate(Math.log(1.05), 0.1 * Math.sqrt(2), 4, 0.05), true, 0.03, false)
                .repeatsToSettle();
        assertThat(shareOf(() -> isCalled(contrast(repeats, 1.05, 0.1, 1)))).isBetween(0.72, 0.9);
    }

    @Test
    void figuresThatReachZeroAreComparedByTheirDifference() {
        Contrast contrast = Contrast.of(new double[] {5, 6, 7}, new double[] {0, 0, 0}, 0.03, Estimate.ALPHA, false);
        assertThat(contrast.figures()[0]).isEqualTo(-6);
        assertThat(contrast.verdict()).isEqualTo(ArmVerdict.BETTER);
    }

    private Contrast contrast(int repeats, double ratio, double noise, int comparisons) {
        double[] drift = random.doubles(repeats, 1, 2).toArray();
        double[] first = Arrays.stream(drift)
                .map(each -> each * Math.exp(noise * random.nextGaussian()))
                .toArray();
        double[] other = Arrays.stream(drift)
                .map(each -> each * ratio * Math.exp(noise * random.nextGaussian()))
                .toArray();
        return Contrast.of(first, other, 0.03, Estimate.ALPHA / comparisons, false);
    }

    private static boolean isCalled(Contrast contrast) {
        return contrast.verdict() == ArmVerdict.BETTER || contrast.verdict() == ArmVerdict.WORSE;
    }

    private static double shareOf(BooleanSupplier experiment) {
        return (double) IntStream.range(0, EXPERIMENTS)
                        .filter(i -> experiment.getAsBoolean())
                        .count()
                / EXPERIMENTS;
    }
}
