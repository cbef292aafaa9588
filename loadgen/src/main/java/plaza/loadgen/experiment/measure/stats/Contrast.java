package plaza.loadgen.experiment.measure.stats;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * One arm against the first, paired by repeat.
 *
 * @param change the logarithm of the ratio, or the difference where a figure of zero leaves no ratio
 * @param margin the largest change that counts as none, on the same scale
 */
public record Contrast(Estimate change, boolean isRatio, double margin, boolean moreIsBetter) {
    /** The normal quantile that gives a repeated experiment four chances in five of settling the question. */
    private static final double POWER_QUANTILE = 0.8416;

    private static final int MAX_REPEATS = 100_000;

    /** Compares figures of the same repeats, as one of several {@code comparisons} with the first arm. */
    public static Contrast of(
            double[] first, double[] other, double marginShare, int comparisons, boolean moreIsBetter) {
        boolean isRatio = StatUtils.min(first) > 0 && StatUtils.min(other) > 0;
        double[] changes = new double[first.length];
        Arrays.setAll(changes, i -> isRatio ? Math.log(other[i] / first[i]) : other[i] - first[i]);
        double margin = isRatio ? Math.log1p(marginShare) : marginShare * Math.abs(StatUtils.mean(first));
        return new Contrast(Estimate.of(changes, comparisons), isRatio, margin, moreIsBetter);
    }

    public ArmVerdict verdict() {
        if (change.low() >= -margin && change.high() <= margin) {
            return ArmVerdict.NO_DIFFERENCE;
        }
        if (change.low() > 0 || change.high() < 0) {
            return (change.mean() > 0) == moreIsBetter ? ArmVerdict.BETTER : ArmVerdict.WORSE;
        }
        return ArmVerdict.INCONCLUSIVE;
    }

    /** The ratio or the difference, and then the ends of its interval. */
    public double[] figures() {
        return DoubleStream.of(change.mean(), change.low(), change.high())
                .map(value -> isRatio ? Math.exp(value) : value)
                .toArray();
    }

    /** About how many repeats would probably clear either zero or the margin, if the effect is as it seems. */
    public int repeatsToSettle() {
        double room = Math.max(Math.abs(change.mean()), margin - Math.abs(change.mean()));
        int count = change.repeats() + 1;
        while (count < MAX_REPEATS && change.halfWidth(count) + POWER_QUANTILE * change.error(count) > room) {
            count += 1 + count / 20;
        }
        return count;
    }
}
