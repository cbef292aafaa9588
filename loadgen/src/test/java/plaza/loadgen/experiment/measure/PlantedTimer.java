package plaza.loadgen.experiment.measure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.internal.stats.Stat;
import plaza.loadgen.experiment.measure.timing.ArmTiming;
import plaza.loadgen.experiment.measure.timing.Round;
import plaza.loadgen.experiment.measure.timing.RoundPlan;
import plaza.loadgen.experiment.measure.timing.ShapeTimer;
import plaza.loadgen.experiment.measure.timing.TickCost;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.spec.Scenario;

/** Rounds whose timings a test chooses, on a virtual clock that each of them advances. */
final class PlantedTimer implements ShapeTimer {
    static final Duration ROUND = Duration.ofSeconds(5);

    private static final Map<Stat, Long> ALL_MOVED =
            Stream.of(Stat.values()).collect(Collectors.toMap(stat -> stat, stat -> 1L));

    interface Timings {
        ArmTiming of(int arm, int clients);
    }

    final List<Scenario> served = new ArrayList<>();
    double compilingShare;
    double otherLoadShare;
    OptionalDouble serverCpuMillis = OptionalDouble.empty();
    long nowNanos;

    private final Timings timings;
    private RoundPlan plan;

    PlantedTimer(Timings timings) {
        this.timings = timings;
    }

    /** With ten work units for each client. Every counter has moved. */
    static ArmTiming timing(TickCost cost, int clients) {
        return new ArmTiming(cost, 10L * clients, clients, 0, ALL_MOVED);
    }

    static ArmTiming timing(double millis, int clients) {
        return timing(new TickCost(millis, millis, millis / 2), clients);
    }

    TimeBudget start(RoundPlan newPlan, Duration budget) {
        plan = newPlan;
        return new TimeBudget(() -> nowNanos, nowNanos + budget.toNanos(), () -> false);
    }

    @Override
    public Optional<Round> timeRound(TimeBudget budget) {
        if (budget.leftNanos() < ROUND.toNanos()) {
            nowNanos += budget.leftNanos();
            return Optional.empty();
        }
        nowNanos += ROUND.toNanos();
        List<List<ArmTiming>> bySize = plan.sizes().stream()
                .map(clients -> IntStream.range(0, plan.arms().size())
                        .mapToObj(arm -> timings.of(arm, clients))
                        .toList())
                .toList();
        return Optional.of(new Round(bySize, compilingShare, otherLoadShare));
    }

    @Override
    public OptionalDouble serverCpuMillisPerTick(Scenario scenario, TimeBudget budget) {
        served.add(scenario);
        return serverCpuMillis;
    }
}
