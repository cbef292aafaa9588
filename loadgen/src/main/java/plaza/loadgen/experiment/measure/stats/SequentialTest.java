package plaza.loadgen.experiment.measure.stats;

import java.util.function.BooleanSupplier;
import java.util.function.DoublePredicate;

/**
 * A group-sequential design, which looks at the repeats as they come and may stop at any look. Each look has its own
 * part of {@link Estimate#ALPHA}, and the parts add up to no more than the whole. So the interval of whichever look
 * ends the test misses no more often than that, however many repeats the budget would have bought.
 *
 * @param firstLook the fewest repeats after which it stops early
 */
public record SequentialTest(int firstLook) {
    /** For the look at which the repeats run out, which has the hard cases. A plain difference is seen early with little. */
    private static final double LAST_LOOK_ALPHA = Estimate.ALPHA * 4 / 5;

    /**
     * Gives the alpha at which the repeats are to be judged.
     *
     * @param addRepeat says whether it could add one. That must not depend on the results.
     * @param isSettledAt says whether the repeats so far answer the question, at this alpha
     */
    public double run(BooleanSupplier addRepeat, DoublePredicate isSettledAt) {
        for (int repeats = 1; addRepeat.getAsBoolean(); repeats++) {
            if (repeats >= firstLook && isSettledAt.test(earlyAlpha(repeats))) {
                return earlyAlpha(repeats);
            }
        }
        return LAST_LOOK_ALPHA;
    }

    /** From n = k on, the terms 1 / (n (n - 1)) add up to 1 / (k - 1). */
    private double earlyAlpha(int repeats) {
        return (Estimate.ALPHA - LAST_LOOK_ALPHA) * (firstLook - 1) / (repeats * (repeats - 1.0));
    }
}
