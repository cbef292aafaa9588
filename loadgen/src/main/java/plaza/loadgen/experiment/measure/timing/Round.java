package plaza.loadgen.experiment.measure.timing;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * One independent repeat: a fresh JVM for each arm. They warm up together, and then take short turns in random
 * order. All stay at the same tick, so each turn of one arm has its twin in every other: the same work, moments apart.
 */
public final class Round {
    private static final int WARMING_TICKS = 10;
    private static final int TIMED_TICKS = 7;

    /** By size, then by arm. */
    private final List<List<List<Turn>>> turns;

    private long timedNanos;

    /**
     * What every round of an experiment does.
     *
     * @param programs the main class and arguments of each arm's {@link TickTimer}
     * @param sizes counts of clients, rising
     * @param warmingPause between ticks of the warm-up, which leaves the JIT compilers a share of the cores
     * @param pause between timed ticks, for the workers to fall asleep
     * @param longestPerArm beyond this, more rounds are worth more than longer ones
     */
    public record Design(
            List<List<String>> programs,
            List<Integer> sizes,
            Duration warmingPause,
            Duration pause,
            Duration longestPerArm) {
        /** Of the longest round. In less, the JIT compiler is not done, and ticks take twice as long. */
        private static final double SHORTEST_SHARE = 0.7;

        private static final int ENOUGH_ROUNDS = 12;

        /** Runs as many rounds as fit. Their count never depends on their results, which would bias the verdict. */
        public List<Round> run(TimeBudget allowance, Random random, Consumer<String> progress) {
            double nanosPerArm = (double) allowance.leftNanos() / programs.size();
            double roundNanos = Math.max(
                    SHORTEST_SHARE * longestPerArm.toNanos(),
                    Math.min(longestPerArm.toNanos(), nanosPerArm / ENOUGH_ROUNDS));
            int planned = Math.max(2, (int) (nanosPerArm / roundNanos + 0.01));
            List<Round> rounds = new ArrayList<>();
            for (int i = 0; i < planned && !allowance.isSpent(); i++) {
                progress.accept("round %s of %s, %s s left"
                        .formatted(i + 1, planned, TimeUnit.NANOSECONDS.toSeconds(allowance.leftNanos())));
                Round round = new Round(this);
                if (round.run(this, allowance.share(1.0 / (planned - i)), allowance, random)) {
                    rounds.add(round);
                }
            }
            return rounds;
        }
    }

    private Round(Design design) {
        turns = design.sizes().stream()
                .map(size -> design.programs().stream()
                        .<List<Turn>>map(program -> new ArrayList<>())
                        .toList())
                .toList();
    }

    /** The timed turns of one arm at one size, in order. */
    public List<Turn> turns(int size, int arm) {
        return turns.get(size).get(arm);
    }

    /** The geometric mean over the turns, in which a drift that all arms share cancels out of their ratio. */
    public double typical(int size, int arm, ToDoubleFunction<Turn> figure) {
        return StatUtils.geometricMean(
                turns(size, arm).stream().mapToDouble(figure).toArray());
    }

    /** The share of the timed part during which this arm's JIT compiler was still at work. */
    public double compilingShare(int arm) {
        List<Turn> own = turns(0, arm);
        return (own.get(own.size() - 1).compileMillis() - own.get(0).compileMillis()) * 1e6 / timedNanos;
    }

    /** A round overruns its own share, within the whole budget, only to finish its warm-up and one pass. */
    private boolean run(Design design, TimeBudget own, TimeBudget whole, Random random) {
        List<Integer> order =
                IntStream.range(0, design.programs().size()).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(order, random);
        TimeBudget warmUp = own.share(design.sizes().size() > 1 ? 0.45 : 0.78);
        Map<Integer, ArmProcess> arms = new LinkedHashMap<>();
        try {
            order.forEach(arm -> arms.put(arm, new ArmProcess(design.programs().get(arm))));
            do {
                for (int clients : design.sizes()) {
                    arms.values()
                            .forEach(arm -> arm.order(
                                    clients,
                                    WARMING_TICKS,
                                    design.warmingPause().toNanos()));
                    if (!arms.values().stream().allMatch(arm -> arm.await(whole).isPresent())) {
                        return false;
                    }
                }
            } while (!warmUp.isSpent());
            long beganNanos = System.nanoTime();
            boolean isWhole = timePass(design, arms, order, whole, random);
            boolean goesOn = isWhole;
            while (goesOn) {
                goesOn = timePass(design, arms, order, own, random);
            }
            timedNanos = System.nanoTime() - beganNanos;
            return isWhole;
        } finally {
            arms.values().forEach(ArmProcess::close);
        }
    }

    /** Gives every arm a turn at every size, and says whether there was time. A turn without its twins is dropped. */
    private boolean timePass(
            Design design, Map<Integer, ArmProcess> arms, List<Integer> order, TimeBudget allowance, Random random) {
        for (int size = 0; size < design.sizes().size(); size++) {
            Collections.shuffle(order, random);
            Map<Integer, Turn> twins = new HashMap<>();
            for (int arm : order) {
                ArmProcess process = requireNonNull(arms.get(arm));
                process.order(
                        design.sizes().get(size), TIMED_TICKS, design.pause().toNanos());
                Optional<Turn> turn = process.await(allowance);
                if (turn.isEmpty()) {
                    return false;
                }
                twins.put(arm, turn.get());
            }
            List<List<Turn>> byArm = turns.get(size);
            twins.forEach((arm, turn) -> byArm.get(arm).add(turn));
        }
        return true;
    }
}
