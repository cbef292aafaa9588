package plaza.loadgen.experiment.measure.timing;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * One independent repeat: a fresh JVM for each arm. They warm up together, and then take short turns in random
 * order. All stay at the same tick, so every arm's nth turn does the same work, within moments of the others'.
 */
public final class Round {
    private static final int WARM_UP_TICKS = 10;
    private static final int TIMED_TICKS = 7;

    private final RoundPlan plan;

    /** The arms' numbers, shuffled before each use. */
    private final List<Integer> order;

    private final Map<Integer, TimedArm> arms = new LinkedHashMap<>();

    /** By size, then by turn, then by arm. */
    private final List<List<TickSample[]>> turns;

    private long timedNanos;

    Round(RoundPlan plan, int armCount) {
        this.plan = plan;
        order = IntStream.range(0, armCount).boxed().collect(Collectors.toCollection(ArrayList::new));
        turns = plan.sizes().stream()
                .<List<TickSample[]>>map(size -> new ArrayList<>())
                .toList();
    }

    /** The timed turns of one arm at one size, in order. */
    public List<TickSample> turns(int size, int arm) {
        return turns.get(size).stream().map(byArm -> byArm[arm]).toList();
    }

    /** Over the turns. With this kind of mean, a drift that all arms share cancels out of their ratio. */
    public double geometricMean(int size, int arm, ToDoubleFunction<TickSample> metric) {
        return StatUtils.geometricMean(
                turns(size, arm).stream().mapToDouble(metric).toArray());
    }

    /** The share of the timed part during which this arm's JIT compiler was still at work. */
    public double compilingShare(int arm) {
        List<TickSample> own = turns(0, arm);
        return (own.get(own.size() - 1).compileMillis() - own.get(0).compileMillis()) * 1e6 / timedNanos;
    }

    /**
     * Says whether every size was timed. A round overruns its own budget, within the whole one, only to finish its
     * warm-up and one pass.
     */
    boolean run(IntFunction<TimedArm> startArm, TimeBudget own, TimeBudget whole) {
        TimeBudget warmUp = own.share(plan.warmUpShare());
        try {
            Collections.shuffle(order);
            order.forEach(arm -> arms.put(arm, startArm.apply(arm)));
            do {
                if (!warmUpPass(whole)) {
                    return false;
                }
            } while (!warmUp.isSpent());
            long beganNanos = whole.nowNanos();
            boolean isComplete = timedPass(whole);
            boolean hasTime = isComplete;
            while (hasTime) {
                hasTime = timedPass(own);
            }
            timedNanos = whole.nowNanos() - beganNanos;
            return isComplete;
        } finally {
            arms.values().forEach(TimedArm::close);
            arms.clear();
        }
    }

    /** Runs all the arms at once at every size, and says whether there was time. */
    private boolean warmUpPass(TimeBudget budget) {
        for (int clients : plan.sizes()) {
            arms.values().forEach(arm -> arm.request(clients, WARM_UP_TICKS, plan.warmUpPause()));
            if (!arms.values().stream().allMatch(arm -> arm.await(budget).isPresent())) {
                return false;
            }
        }
        return true;
    }

    /** Gives every arm a turn at every size, and says whether there was time. A turn counts only if all arms had it. */
    private boolean timedPass(TimeBudget budget) {
        for (int size = 0; size < plan.sizes().size(); size++) {
            Collections.shuffle(order);
            TickSample[] byArm = new TickSample[order.size()];
            for (int number : order) {
                TimedArm arm = requireNonNull(arms.get(number));
                arm.request(plan.sizes().get(size), TIMED_TICKS, plan.pause());
                Optional<TickSample> sample = arm.await(budget);
                if (sample.isEmpty()) {
                    return false;
                }
                byArm[number] = sample.get();
            }
            turns.get(size).add(byArm);
        }
        return true;
    }
}
