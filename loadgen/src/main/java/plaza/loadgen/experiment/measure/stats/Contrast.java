package plaza.loadgen.experiment.measure.stats;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Min;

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

    /** Compares figures of the same repeats, with this chance that the interval misses. */
    public static Contrast of(double[] first, double[] other, double marginShare, double alpha, boolean moreIsBetter) {
        boolean isRatio = Min.of(first).getAsDouble() > 0 && Min.of(other).getAsDouble() > 0;
        double[] changes = new double[first.length];
        Arrays.setAll(changes, i -> isRatio ? Math.log(other[i] / first[i]) : other[i] - first[i]);
        double margin = isRatio
                ? Math.log1p(marginShare)
                : marginShare * Math.abs(Mean.of(first).getAsDouble());
        return new Contrast(Estimate.of(changes, alpha), isRatio, margin, moreIsBetter);
    }

    public ArmVerdict verdict() {
        if (bound() <= margin) {
            return ArmVerdict.NO_DIFFERENCE;
        }
        if (change.low() > 0 || change.high() < 0) {
            return (change.mean() > 0) == moreIsBetter ? ArmVerdict.BETTER : ArmVerdict.WORSE;
        }
        return ArmVerdict.INCONCLUSIVE;
    }

    /** Whether the arms are surely within the margin, or surely differ and seem to be beyond it. */
    public boolean isDecisive() {
        ArmVerdict verdict = verdict();
        return verdict == ArmVerdict.NO_DIFFERENCE
                || (verdict != ArmVerdict.INCONCLUSIVE && Math.abs(change.mean()) > margin);
    }

    /** Whether the arms surely differ by more than the margin. */
    public boolean isBeyondMargin() {
        return change.low() > margin || change.high() < -margin;
    }

    /** The most that the arms are apart: a share for a ratio, and otherwise a difference. */
    public double atMostApart() {
        return isRatio ? Math.expm1(bound()) : bound();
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

    /** The least margin within which two one-sided tests (TOST) find the arms equivalent. */
    private double bound() {
        Estimate bounds = change.oneSided();
        return Math.max(-bounds.low(), bounds.high());
    }
}
