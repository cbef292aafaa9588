package plaza.loadgen.experiment.measure.stats;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Mean;

/**
 * Where a curve of log ratios rises through zero. The interval holds the places at which a t test across the repeats
 * cannot tell the curve from zero, with straight lines between points on a logarithmic axis.
 */
public record Crossing(double at, double low, double high) {
    private static final double STEP = 1.01;

    /**
     * The crossing, if the curve is surely below zero before it and surely above after it.
     *
     * @param x rising, and above zero
     * @param logRatios by point, then by repeat
     * @param alpha the chance that the interval misses
     */
    public static Optional<Crossing> find(double[] x, double[][] logRatios, double alpha) {
        int after = bestSplit(logRatios);
        boolean startsBelow = IntStream.range(0, after)
                .anyMatch(i -> Estimate.of(logRatios[i], alpha / x.length).high() < 0);
        boolean endsAbove = IntStream.range(after, x.length)
                .anyMatch(i -> Estimate.of(logRatios[i], alpha / x.length).low() > 0);
        if (!startsBelow || !endsAbove) {
            return Optional.empty();
        }
        double below = Mean.of(logRatios[after - 1]).getAsDouble();
        double above = Mean.of(logRatios[after]).getAsDouble();
        double at = x[after - 1] * Math.pow(x[after] / x[after - 1], below / (below - above));
        double low = at;
        while (low > x[0] && between(x, logRatios, low, alpha).high() >= 0) {
            low = Math.max(x[0], low / STEP);
        }
        double high = at;
        while (high < x[x.length - 1] && between(x, logRatios, high, alpha).low() <= 0) {
            high = Math.min(x[x.length - 1], high * STEP);
        }
        return Optional.of(new Crossing(at, low, high));
    }

    /** The count of leading points whose sum is least, which one noisy point elsewhere does not move. */
    private static int bestSplit(double[][] logRatios) {
        int split = 0;
        double least = 0;
        double sum = 0;
        for (int i = 0; i < logRatios.length; i++) {
            sum += Mean.of(logRatios[i]).getAsDouble();
            if (sum < least) {
                least = sum;
                split = i + 1;
            }
        }
        return split;
    }

    private static Estimate between(double[] x, double[][] logRatios, double place, double alpha) {
        int right = IntStream.range(1, x.length)
                .filter(i -> x[i] >= place)
                .findFirst()
                .orElse(x.length - 1);
        double share = Math.log(place / x[right - 1]) / Math.log(x[right] / x[right - 1]);
        double[] samples = new double[logRatios[right].length];
        Arrays.setAll(samples, i -> (1 - share) * logRatios[right - 1][i] + share * logRatios[right][i]);
        return Estimate.of(samples, alpha);
    }
}
