package plaza.loadgen.experiment.measure.stats;

import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * A mean of independent repeats, and its Student's t interval. With one repeat the interval has no ends.
 *
 * @param alpha the chance that the interval misses
 */
public record Estimate(double mean, double deviation, int repeats, double alpha) {
    /** The chance that any of a result's intervals misses. */
    public static final double ALPHA = 0.05;

    public static Estimate of(double[] samples, double alpha) {
        return new Estimate(
                Mean.of(samples).getAsDouble(), StandardDeviation.of(samples).getAsDouble(), samples.length, alpha);
    }

    public double low() {
        return mean - halfWidth(repeats);
    }

    public double high() {
        return mean + halfWidth(repeats);
    }

    /** The narrower interval whose two ends are each the bound of a one-sided test. */
    public Estimate oneSided() {
        return new Estimate(mean, deviation, repeats, 2 * alpha);
    }

    /** Half the interval's width, had this many repeats shown the same spread. */
    double halfWidth(int count) {
        return count < 2
                ? Double.POSITIVE_INFINITY
                : TDistribution.of(count - 1).inverseSurvivalProbability(alpha / 2) * error(count);
    }

    double error(int count) {
        return deviation / Math.sqrt(count);
    }
}
