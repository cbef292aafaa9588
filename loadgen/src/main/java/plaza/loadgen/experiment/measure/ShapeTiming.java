package plaza.loadgen.experiment.measure;

import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Sameness;
import plaza.engine.text.InputException;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.timing.Round;
import plaza.loadgen.experiment.measure.timing.RoundPlan;
import plaza.loadgen.experiment.measure.timing.TickHarness;
import plaza.loadgen.experiment.measure.timing.TickSample;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Unit;

/** Measures a shape of the tick: checks that its arms do equivalent work, and times them. */
final class ShapeTiming {
    private static final List<String> METRIC_NAMES = List.of("tick_time", "cpu");
    private static final double MAX_COMPILING_SHARE = 0.3;

    private final Experiment experiment;
    private final OptionValues option;
    private final ExperimentReport report;
    private final String metricName;
    private List<Round> rounds = List.of();

    ShapeTiming(Experiment experiment, ExperimentReport report) {
        this.experiment = experiment;
        this.report = report;
        option = experiment.option();
        String given = Objects.requireNonNullElse(experiment.metricName(), METRIC_NAMES.get(0));
        metricName = METRIC_NAMES.stream()
                .filter(name -> Names.fold(name).equals(Names.fold(given)))
                .findFirst()
                .orElseThrow(() -> new InputException("A shape of the tick cannot be ranked by "
                        + PlainText.quoted(given) + ". Give --metric tick_time or cpu."));
        if (option.isSweep() && !experiment.scenario().thresholds().isEmpty()) {
            throw new InputException(
                    "A sweep takes no --threshold, as it has no values to rule out. Leave it out, or give values such as CollapseBelowWorkUnits=0,max.");
        }
    }

    Conclusion run(TimeBudget budget, Consumer<String> progress) {
        progress.accept("checking that the arms do equivalent work");
        MirrorEquivalence mirrors = MirrorEquivalence.check(option, experiment.scenario(), budget.share(0.12));
        SimulatedArms simulated = new SimulatedArms(experiment, report);
        if (!experiment.scenario().thresholds().isEmpty() && !simulated.simulateNextSeed(budget.share(0.5))) {
            report.invalid(
                    "Half the budget was too little to simulate each arm for the thresholds. Raise it, or lower --clients or --duration.");
        }
        int clients = experiment.scenario().workload().stages().clients();
        RoundPlan plan = option.isSweep() ? RoundPlan.forSweep(clients) : RoundPlan.forOneSize(clients);
        long beganNanos = budget.nowNanos();
        rounds = plan.run(experiment.arms(), experiment.startArm(), budget, progress);
        Duration spent = Duration.ofNanos(budget.nowNanos() - beganNanos);
        int largest = plan.sizes().size() - 1;
        describe(largest);
        checkEquivalence(mirrors, largest);
        boolean isExercised = checkExercise(largest);
        if (option.isSweep()) {
            List<MetricSamples> curve = IntStream.rangeClosed(0, largest)
                    .mapToObj(size -> samplesOf(metricName, size))
                    .toList();
            return new Sweep(experiment, rounds, curve).conclude(report);
        }
        List<MetricSamples> metrics =
                METRIC_NAMES.stream().map(name -> samplesOf(name, 0)).toList();
        report.table(experiment.contrasts(metrics));
        Conclusion conclusion = experiment.judge(
                metrics, metrics.get(METRIC_NAMES.indexOf(metricName)), simulated.missedThresholds(), spent, report);
        return isExercised ? conclusion : new Conclusion(conclusion.verdict(), conclusion.sentence(), null);
    }

    private MetricSamples samplesOf(String name, int size) {
        ToDoubleFunction<TickSample> read = name.equals("cpu") ? TickSample::cpuMillis : TickSample::tickMillis;
        double[][] samples =
                MetricSamples.read(experiment.arms(), rounds, (round, arm) -> round.geometricMean(size, arm, read));
        return new MetricSamples(name, Unit.MILLISECONDS, false, samples);
    }

    private Stream<TickSample> turns(int size, int arm) {
        return rounds.stream().flatMap(round -> round.turns(size, arm).stream());
    }

    private void describe(int size) {
        int workers = experiment.scenario().server().options().get(EngineOptions.WORKERS);
        if (option.setting() != EngineOptions.WORKERS) {
            report.json().put("workers", workers);
            report.fact("workers", Integer.toString(workers));
        }
        report.fact(
                "method",
                "%s of a fresh JVM for each arm, with %s clients; 95%% intervals, corrected for multiple comparisons"
                        .formatted(
                                Amounts.count(rounds.size(), "round"),
                                TickHarness.usesAckOnlyClients(experiment.scenario()) ? "ack-only" : "simulated"));
        double compiling = rounds.stream()
                .flatMapToDouble(round -> IntStream.range(0, experiment.arms()).mapToDouble(round::compilingShare))
                .average()
                .orElse(0);
        if (compiling > MAX_COMPILING_SHARE) {
            report.warn("The JIT compiler was still busy for %s%% of the timing. A larger --budget warms up for longer."
                    .formatted(Math.min(100, Math.round(compiling * 100))));
        }
        int wanted = experiment.scenario().workload().stages().clients();
        int joined = turns(size, 0).mapToInt(TickSample::sessions).max().orElse(wanted);
        if (joined == 0) {
            report.invalid("The world admitted no client. Give each a login with --tokens.");
        } else if (joined < wanted) {
            report.warn("At most " + joined + " of the " + wanted + " clients had a session at once.");
        }
    }

    private void checkEquivalence(MirrorEquivalence mirrors, int size) {
        Sameness promise = option.setting().sameness().orElseThrow();
        boolean checksBytes =
                promise == Sameness.BYTE && TickHarness.usesAckOnlyClients(experiment.scenario()) && !rounds.isEmpty();
        Stream<List<Long>> checksums = IntStream.range(0, experiment.arms())
                .mapToObj(arm -> turns(size, arm).map(TickSample::checksum).toList());
        boolean bytesDiffer = checksBytes && checksums.distinct().count() > 1;
        if (bytesDiffer || mirrors.differing() > 0) {
            report.json().put("equivalent", false);
            report.invalid("The arms did not give " + promise.promise()
                    + ". A world must take all its randomness from the seed, and read no clock.");
        } else if (checksBytes || mirrors.compared() > 0) {
            report.json().put("equivalent", true);
            report.fact(
                    "same work",
                    Amounts.count(mirrors.compared(), "mirror") + " matched"
                            + (checksBytes ? ", and every frame, byte for byte" : ""));
        } else {
            report.json().putNull("equivalent");
            report.warn(
                    "Equivalence was not checked: before the check ran out of time, no client had its whole view in two arms at the same tick.");
        }
    }

    private boolean checkExercise(int size) {
        Map<Stat, List<Long>> counts = new EnumMap<>(Stat.class);
        OptionWorkload.of(option.setting())
                .counters()
                .forEach(stat -> counts.put(
                        stat,
                        IntStream.range(0, experiment.arms())
                                .mapToObj(arm -> turns(size, arm)
                                        .mapToLong(turn -> turn.counters().getOrDefault(stat, 0L))
                                        .sum())
                                .toList()));
        counts.forEach((stat, byArm) -> {
            byArm.forEach(report.json().withObjectProperty("counters").putArray(stat.key())::add);
            report.note(stat.key() + " by arm: "
                    + byArm.stream().map(Amounts::count).collect(Collectors.joining(" / ")));
        });
        boolean isExercised = counts.values().stream().allMatch(byArm -> Collections.max(byArm) > 0);
        report.json().put("exercised", isExercised);
        if (option.isAgainstItself()) {
            report.note("Every arm has the same value, so any difference is noise.");
        } else if (!isExercised && !rounds.isEmpty()) {
            report.warn("The workload never exercised this option, so the result says nothing of what it does.");
        }
        return isExercised || option.isAgainstItself();
    }
}
