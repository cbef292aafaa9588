package plaza.loadgen.experiment.measure;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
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
import plaza.loadgen.experiment.measure.timing.TickHarness;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.experiment.measure.timing.Turn;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Unit;

/** Measures a shape of the tick: checks that its arms do equivalent work, and times them. */
final class ShapeTiming {
    private static final List<String> METRICS = List.of("tick_time", "cpu");
    private static final double MOST_COMPILING = 0.3;

    private final Experiment experiment;
    private final Question question;
    private final ExperimentReport sheet;
    private final String metric;
    private List<Round> rounds = List.of();

    ShapeTiming(Experiment experiment, ExperimentReport sheet) {
        this.experiment = experiment;
        this.sheet = sheet;
        question = experiment.question();
        String given = Objects.requireNonNullElse(experiment.metric(), METRICS.get(0));
        metric = METRICS.stream()
                .filter(name -> Names.fold(name).equals(Names.fold(given)))
                .findFirst()
                .orElseThrow(() -> new InputException("A shape of the tick cannot be ranked by "
                        + PlainText.quoted(given) + ". Give --metric tick_time or cpu."));
        if (question.isSweep() && !experiment.scenario().thresholds().isEmpty()) {
            throw new InputException(
                    "A sweep has no arms for a threshold to rule out. Leave it out, or give values such as CollapseBelowWorkUnits=0,max.");
        }
    }

    Conclusion run(TimeBudget allowance, Consumer<String> progress) {
        progress.accept("checking that the arms do equivalent work");
        Equivalence mirrors = Equivalence.check(question, experiment.scenario(), allowance.share(0.12));
        TradeOff simulated = new TradeOff(experiment, sheet);
        if (!experiment.scenario().thresholds().isEmpty() && !simulated.simulateNextSeed(allowance.share(0.5))) {
            sheet.invalid(
                    "Half the budget was too little to simulate each arm for the thresholds. Raise it, or lower --clients or --duration.");
        }
        int clients = experiment.scenario().workload().stages().clients();
        Round.Design design = question.isSweep()
                ? new Round.Design(
                        experiment.programs(),
                        Sweep.sizesUpTo(clients),
                        Duration.ZERO,
                        Duration.ofMillis(2),
                        Duration.ofSeconds(10))
                : new Round.Design(
                        experiment.programs(),
                        List.of(clients),
                        Duration.ofMillis(4),
                        Duration.ofMillis(1),
                        Duration.ofSeconds(6));
        long beganNanos = System.nanoTime();
        rounds = design.run(allowance, new Random(), progress);
        Duration spent = Duration.ofNanos(System.nanoTime() - beganNanos);
        int largest = design.sizes().size() - 1;
        describe(largest);
        checkEquivalence(mirrors, largest);
        boolean isExercised = checkExercise(largest);
        if (question.isSweep()) {
            List<Figure> curve = IntStream.rangeClosed(0, largest)
                    .mapToObj(size -> figure(metric, size))
                    .toList();
            return new Sweep(experiment, rounds, curve).conclude(sheet);
        }
        List<Figure> figures = METRICS.stream().map(name -> figure(name, 0)).toList();
        sheet.table(experiment.contrasts(figures));
        Conclusion conclusion = experiment.judge(
                figures, figures.get(METRICS.indexOf(metric)), simulated.missedThresholds(), spent, sheet);
        return isExercised ? conclusion : new Conclusion(conclusion.finding(), conclusion.sentence(), null);
    }

    private Figure figure(String name, int size) {
        ToDoubleFunction<Turn> read = name.equals("cpu") ? Turn::cpuMillis : Turn::tickMillis;
        double[][] samples = new double[experiment.arms()][];
        Arrays.setAll(
                samples,
                arm -> rounds.stream()
                        .mapToDouble(round -> round.typical(size, arm, read))
                        .toArray());
        return new Figure(name, Unit.MILLISECONDS, false, samples);
    }

    private Stream<Turn> turns(int size, int arm) {
        return rounds.stream().flatMap(round -> round.turns(size, arm).stream());
    }

    private void describe(int size) {
        int workers = experiment.scenario().server().options().get(EngineOptions.WORKERS);
        if (question.setting() != EngineOptions.WORKERS) {
            sheet.json().put("workers", workers);
            sheet.fact("workers", Integer.toString(workers));
        }
        sheet.fact(
                "method",
                "%s of a fresh JVM for each arm, with %s clients; 95%% intervals, corrected for multiple comparisons"
                        .formatted(
                                Amounts.count(rounds.size(), "round"),
                                TickHarness.usesStandIns(experiment.scenario()) ? "stand-in" : "simulated"));
        double compiling = rounds.stream()
                .flatMapToDouble(round -> IntStream.range(0, experiment.arms()).mapToDouble(round::compilingShare))
                .average()
                .orElse(0);
        if (compiling > MOST_COMPILING) {
            sheet.warn("The JIT compiler was still busy for %s%% of the timing. A larger --budget warms up for longer."
                    .formatted(Math.min(100, Math.round(compiling * 100))));
        }
        int wanted = experiment.scenario().workload().stages().clients();
        int joined = turns(size, 0).mapToInt(Turn::sessions).max().orElse(wanted);
        if (joined == 0) {
            sheet.invalid("The world admitted no client. Give each a login with --tokens.");
        } else if (joined < wanted) {
            sheet.warn("At most " + joined + " of the " + wanted + " clients had a session at once.");
        }
    }

    private void checkEquivalence(Equivalence mirrors, int size) {
        Sameness promise = question.setting().sameness().orElseThrow();
        boolean checksBytes =
                promise == Sameness.BYTE && TickHarness.usesStandIns(experiment.scenario()) && !rounds.isEmpty();
        List<Long> first = turns(size, 0).map(Turn::checksum).toList();
        boolean bytesDiffer = checksBytes
                && IntStream.range(1, experiment.arms())
                        .anyMatch(arm ->
                                !turns(size, arm).map(Turn::checksum).toList().equals(first));
        if (bytesDiffer || mirrors.differing() > 0) {
            sheet.json().put("equivalent", false);
            sheet.invalid("The arms did not give " + promise.promise()
                    + ". A world must take all its randomness from the seed, and read no clock.");
        } else if (checksBytes || mirrors.compared() > 0) {
            sheet.json().put("equivalent", true);
            sheet.fact(
                    "same work",
                    Amounts.count(mirrors.compared(), "mirror") + " matched"
                            + (checksBytes ? ", and every frame, byte for byte" : ""));
        } else {
            sheet.json().putNull("equivalent");
            sheet.warn(
                    "Equivalence was not checked: no view was whole in two arms at once in the time that the check had.");
        }
    }

    private boolean checkExercise(int size) {
        Map<Stat, List<Long>> counts = new EnumMap<>(Stat.class);
        Exercise.signsOf(question.setting())
                .forEach(stat -> counts.put(
                        stat,
                        IntStream.range(0, experiment.arms())
                                .mapToObj(arm -> turns(size, arm)
                                        .mapToLong(turn -> turn.counters().getOrDefault(stat, 0L))
                                        .sum())
                                .toList()));
        counts.forEach((stat, byArm) -> {
            byArm.forEach(sheet.json().withObjectProperty("counters").putArray(stat.key())::add);
            sheet.note(stat.key() + " by arm: "
                    + byArm.stream().map(Amounts::count).collect(Collectors.joining(" / ")));
        });
        boolean isExercised = counts.values().stream().allMatch(byArm -> Collections.max(byArm) > 0);
        sheet.json().put("exercised", isExercised);
        if (question.isAgainstItself()) {
            sheet.note("Every arm has the same value, so any difference is noise.");
        } else if (!isExercised && !rounds.isEmpty()) {
            sheet.warn("The workload never exercised this option, so the result says nothing of what it does.");
        }
        return isExercised || question.isAgainstItself();
    }
}
