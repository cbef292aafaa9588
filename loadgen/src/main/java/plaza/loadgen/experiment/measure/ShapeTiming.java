package plaza.loadgen.experiment.measure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import plaza.engine.text.InputException;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.stats.ArmVerdict;
import plaza.loadgen.experiment.measure.stats.SequentialTest;
import plaza.loadgen.experiment.measure.timing.Round;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.report.model.Outcome;

/** Measures a shape of the tick: checks that its arms do equivalent work, and times rounds until they give an answer. */
final class ShapeTiming {
    /** Fewer say too little of how far JVMs differ. */
    private static final int FEWEST_ROUNDS = 4;

    private final Experiment experiment;
    private final ExperimentReport report;
    private final TickMetric objective;
    private final List<Round> rounds = new ArrayList<>();
    private final RoundChecks checks;
    private long roundsNanos;

    ShapeTiming(Experiment experiment, ExperimentReport report) {
        this.experiment = experiment;
        this.report = report;
        objective = TickMetric.find(experiment.metricName()).orElseThrow();
        checks = new RoundChecks(experiment, rounds);
        if (experiment.option().isSweep() && !experiment.scenario().thresholds().isEmpty()) {
            throw new InputException(
                    "A sweep takes no --threshold, as it has no values to rule out. Leave it out, or give values such as CollapseBelowWorkUnits=0,max.");
        }
    }

    Conclusion run(TimeBudget budget, Consumer<String> progress) {
        progress.accept("checking that the arms do equivalent work");
        MirrorEquivalence mirrors =
                MirrorEquivalence.check(experiment.option(), experiment.scenario(), budget.share(0.12));
        Map<Integer, String> missed = missedThresholds(budget.share(0.5));
        double alpha = new SequentialTest(FEWEST_ROUNDS)
                .run(
                        () -> addRound(budget, progress),
                        early -> checks.isUnexercised() || isSettled(missed.keySet(), early));
        Optional<String> doubt = checks.write(mirrors, report);
        if (experiment.option().isSweep()) {
            Conclusion conclusion = sweep(alpha).conclude(report);
            return doubt.map(conclusion::withheld).orElse(conclusion);
        }
        List<MetricSamples> metrics = Stream.of(TickMetric.values())
                .map(metric -> samples(metric, alpha))
                .toList();
        report.table(experiment.contrasts(metrics));
        Conclusion conclusion =
                experiment.judge(metrics, samples(objective, alpha), missed, Duration.ofNanos(roundsNanos), report);
        if (doubt.isEmpty() && report.outcome() == Outcome.PASSED) {
            armThatDiffers(missed.keySet(), alpha)
                    .ifPresent(arm -> new WholeServer(experiment, samples(TickMetric.CPU, alpha), arm)
                            .write(report, budget, progress));
        }
        return doubt.map(conclusion::withheld).orElse(conclusion);
    }

    private Map<Integer, String> missedThresholds(TimeBudget budget) {
        SimulatedArms simulated = new SimulatedArms(experiment, report);
        if (!experiment.scenario().thresholds().isEmpty() && !simulated.simulateNextSeed(budget)) {
            report.invalid(
                    "Half the budget was too little to simulate each arm for the thresholds. Raise it, or lower --clients or --duration.");
        }
        return simulated.missedThresholds();
    }

    /** Says whether there was time. It starts no round that the earlier ones show would not finish. */
    private boolean addRound(TimeBudget budget, Consumer<String> progress) {
        if (budget.isSpent() || (!rounds.isEmpty() && budget.leftNanos() < roundsNanos / rounds.size())) {
            return false;
        }
        progress.accept("round %s, at most %s s left"
                .formatted(rounds.size() + 1, TimeUnit.NANOSECONDS.toSeconds(budget.leftNanos())));
        long beganNanos = budget.nowNanos();
        Optional<Round> round = experiment.timer().timeRound(budget);
        roundsNanos += budget.nowNanos() - beganNanos;
        round.ifPresent(rounds::add);
        return round.isPresent();
    }

    private boolean isSettled(Set<Integer> ruledOut, double alpha) {
        return experiment.option().isSweep()
                ? sweep(alpha).isSettled()
                : experiment.rank(samples(objective, alpha), ruledOut).isSettled();
    }

    /** The best of the other arms, if it is surely better or worse than the first. */
    private Optional<Integer> armThatDiffers(Set<Integer> ruledOut, double alpha) {
        MetricSamples metric = samples(objective, alpha);
        return experiment.rank(metric, ruledOut).others().stream().findFirst().filter(arm -> {
            ArmVerdict verdict = metric.against(arm, experiment.margin()).verdict();
            return verdict == ArmVerdict.BETTER || verdict == ArmVerdict.WORSE;
        });
    }

    private Sweep sweep(double alpha) {
        return new Sweep(experiment, SweepCurve.of(rounds, objective, experiment.margin(), alpha));
    }

    private MetricSamples samples(TickMetric metric, double alpha) {
        return metric.samples(rounds, experiment.arms(), 0, alpha);
    }
}
