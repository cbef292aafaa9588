package plaza.loadgen.experiment.measure.timing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Median;

/**
 * Runs the same tick in every arm, one straight after another, so that a change in the machine's speed affects them
 * alike. That is one <i>pass</i>.
 *
 * <p>A tick is much faster if the same engine ran the one before it, whose data is then in the cache. So the arms keep
 * their order for a whole turn. An arm may also gain from following another through the same tick, so every turn is
 * matched by one in the opposite order.
 */
final class PairedTicks {
    private static final int FEWEST_PASSES_IN_A_TURN = 2;

    private final List<Supplier<TickCost>> arms;
    private final List<Integer> order;

    // By pass, then by arm.
    private final List<TickCost[]> forwards = new ArrayList<>();
    private final List<TickCost[]> backwards = new ArrayList<>();

    /** Takes what runs each arm's next tick, and the arms' numbers in the order to start with. */
    PairedTicks(List<Supplier<TickCost>> arms, List<Integer> order) {
        this.arms = arms;
        this.order = new ArrayList<>(order);
    }

    void warmUp() {
        pass();
    }

    /** Times one turn in each order, each for as long as a new budget lasts. */
    void timeBothWays(Supplier<TimeBudget> turnBudget) {
        timeTurn(forwards, turnBudget.get());
        timeTurn(backwards, turnBudget.get());
    }

    /**
     * An arm's typical tick. Its wall time is the first arm's median, times the median ratio within a pass, which a
     * disturbance of some passes does not move. Its CPU times are means.
     */
    TickCost cost(int arm) {
        double ratio = Math.sqrt(medianRatio(forwards, arm) * medianRatio(backwards, arm));
        return new TickCost(
                ratio * median(passes().mapToDouble(pass -> pass[0].wallMillis())),
                mean(arm, TickCost::cpuMillis),
                mean(arm, TickCost::helperCpuMillis));
    }

    /** The first pass is not timed, since it follows another order or another size. */
    private void timeTurn(List<TickCost[]> timed, TimeBudget budget) {
        pass();
        for (int i = 0; i < FEWEST_PASSES_IN_A_TURN || !budget.isSpent(); i++) {
            timed.add(pass());
        }
        Collections.reverse(order);
    }

    private TickCost[] pass() {
        TickCost[] byArm = new TickCost[arms.size()];
        order.forEach(arm -> byArm[arm] = arms.get(arm).get());
        return byArm;
    }

    private Stream<TickCost[]> passes() {
        return Stream.concat(forwards.stream(), backwards.stream());
    }

    private double mean(int arm, ToDoubleFunction<TickCost> figure) {
        return passes().map(pass -> pass[arm]).mapToDouble(figure).average().orElseThrow();
    }

    private static double medianRatio(List<TickCost[]> passes, int arm) {
        return Math.exp(median(
                passes.stream().mapToDouble(pass -> Math.log(pass[arm].wallMillis() / pass[0].wallMillis()))));
    }

    private static double median(DoubleStream values) {
        return Median.withDefaults().evaluate(values.toArray());
    }
}
