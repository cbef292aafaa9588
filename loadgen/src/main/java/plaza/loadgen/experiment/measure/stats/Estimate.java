package plaza.loadgen.experiment.measure.stats;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** A mean of independent repeats, and its Student's t interval. With one repeat the interval has no ends. */
public record Estimate(double mean, double deviation, int repeats, double alpha) {
    /** The chance that any of a result's intervals misses. */
    public static final double ALPHA = 0.05;

    /** An estimate that shares {@link #ALPHA} equally with others, {@code comparisons} in all (Bonferroni). */
    public static Estimate of(double[] samples, int comparisons) {
        return new Estimate(
                StatUtils.mean(samples), Math.sqrt(StatUtils.variance(samples)), samples.length, ALPHA / comparisons);
    }

    public double low() {
        return mean - halfWidth(repeats);
    }

    public double high() {
        return mean + halfWidth(repeats);
    }

    /** Half the interval's width, had this many repeats shown the same spread. */
    double halfWidth(int count) {
        return count < 2
                ? Double.POSITIVE_INFINITY
                : new TDistribution(null, count - 1).inverseCumulativeProbability(1 - alpha / 2) * error(count);
    }

    double error(int count) {
        return deviation / Math.sqrt(count);
    }
}
