package plaza.loadgen.experiment.measure.timing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Times one round in this JVM. The arms share it, and so its compiled code, whose luck cancels out of their ratio.
 * Each has an engine and a world of its own at each size.
 */
final class RoundTimer implements AutoCloseable {
    /** The warm-up is over once the JIT compiler has worked for less than this share of a turn. */
    private static final double RESTING_COMPILER_SHARE = 0.25;

    private final RoundPlan plan;
    private final List<Size> sizes = new ArrayList<>();

    private record Size(List<TimedEngine> engines, PairedTicks ticks) {
        /** Together, since an engine that fills after another gets a better place in the heap. */
        void fillViews() {
            LongStream.range(0, engines.get(0).ticksToFillViews()).forEach(tick -> ticks.warmUp());
        }

        List<ArmTiming> timings() {
            return IntStream.range(0, engines.size())
                    .mapToObj(arm -> engines.get(arm).timing(ticks.cost(arm)))
                    .toList();
        }
    }

    RoundTimer(RoundPlan plan) {
        this.plan = plan;
        plan.sizes().forEach(clients -> sizes.add(start(clients)));
    }

    Round run() {
        sizes.forEach(Size::fillViews);
        // Moves every engine to the old generation, where that of a server soon is.
        System.gc();
        warmUp();
        engines().forEach(TimedEngine::restartCounters);
        Interference interference = new Interference();
        for (int i = 0; i < plan.turnsEachWay(); i++) {
            sizes.forEach(size -> size.ticks().timeBothWays(() -> TimeBudget.of(plan.turn())));
        }
        double compilingShare = interference.compilingShare();
        double otherLoadShare = interference.otherLoadShare();
        return new Round(sizes.stream().map(Size::timings).toList(), compilingShare, otherLoadShare);
    }

    @Override
    public void close() {
        engines().forEach(TimedEngine::close);
    }

    /** In random order, so that no arm is always first in the heap or in the compiler's profiles. */
    private Size start(int clients) {
        List<Integer> order =
                IntStream.range(0, plan.arms().size()).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(order);
        Map<Integer, TimedEngine> byArm = new TreeMap<>();
        order.forEach(arm -> byArm.put(arm, new TimedEngine(plan.arms().get(arm), clients)));
        List<TimedEngine> engines = List.copyOf(byArm.values());
        return new Size(
                engines,
                new PairedTicks(
                        engines.stream()
                                .<Supplier<TickCost>>map(engine -> engine::tick)
                                .toList(),
                        order));
    }

    private void warmUp() {
        TimeBudget whole = TimeBudget.of(plan.longestWarmUp());
        Interference interference;
        do {
            interference = new Interference();
            TimeBudget turn = TimeBudget.of(plan.turn());
            do {
                sizes.forEach(size -> size.ticks().warmUp());
            } while (!turn.isSpent());
        } while (interference.compilingShare() > RESTING_COMPILER_SHARE && !whole.isSpent());
    }

    private Stream<TimedEngine> engines() {
        return sizes.stream().flatMap(size -> size.engines().stream());
    }
}
