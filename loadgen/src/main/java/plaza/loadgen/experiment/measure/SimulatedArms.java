package plaza.loadgen.experiment.measure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.stats.SequentialTest;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.threshold.BotMetrics;
import plaza.loadgen.report.threshold.MetricPath;
import plaza.loadgen.run.BotFaultException;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.workload.Workload;

/** Measures an option by simulating every arm on the same seeds. */
final class SimulatedArms {
    static final int MAX_SEEDS = 200;

    /** Enough for a table of means, and the fewest after which a ranking stops. */
    private static final int FEWEST_SEEDS = 8;

    /** Arms that have tied on every seed may still differ on a rare one. One seed in twenty would have shown by now. */
    private static final int FEWEST_SEEDS_FOR_A_TIE = 60;

    private static final List<String> SHOWN = List.of(
            "stalls_per_client_minute",
            "stall_run.p99",
            "enter_backlog.p99",
            "join_time.p99",
            "rebuilds_per_client_minute",
            "rebuild_time.p99",
            "divergences",
            "frame_latency.p99",
            "clients.refused",
            "clients.closed",
            "bytes_per_client_second",
            "server.pools.frame.peak_bytes",
            "server.pools.state.peak_bytes",
            "server.pools.ingress.peak_bytes");

    private final Experiment experiment;
    private final ExperimentReport report;

    /** By seed, then by arm. */
    private final List<List<Report>> runs = new ArrayList<>();

    SimulatedArms(Experiment experiment, ExperimentReport report) {
        this.experiment = experiment;
        this.report = report;
    }

    Conclusion run(TimeBudget budget, Consumer<String> progress) {
        Workload workload = experiment.scenario().workload();
        Optional<MetricPath> rankedBy = Optional.ofNullable(experiment.metricName())
                .map(name -> MetricPath.parse(
                        name, BotMetrics.expected(name, MetricSet.OF_PLAZA, workload, /* addsCode= */ false)));
        rankedBy.ifPresent(path -> path.checkCohort(workload.cohortNames()));
        long beganNanos = budget.nowNanos();
        int seeds = rankedBy.isPresent() ? MAX_SEEDS : FEWEST_SEEDS;
        BooleanSupplier addSeed = () -> {
            if (runs.size() == seeds || !simulateNextSeed(budget)) {
                return false;
            }
            rankedBy.ifPresent(this::requireRecorded);
            progress.accept("seed %s done, %s s left"
                    .formatted(runs.size(), TimeUnit.NANOSECONDS.toSeconds(budget.leftNanos())));
            return true;
        };
        double alpha = new SequentialTest(FEWEST_SEEDS)
                .run(addSeed, early -> rankedBy.isPresent() && isSettled(samplesOf(rankedBy.get(), early)));
        Duration spent = Duration.ofNanos(budget.nowNanos() - beganNanos);
        List<MetricSamples> metrics = Stream.concat(
                        rankedBy.stream(),
                        SHOWN.stream()
                                .filter(name -> rankedBy.stream()
                                        .noneMatch(path -> path.toString().equals(name)))
                                .map(MetricPath::parse))
                .map(path -> samplesOf(path, alpha))
                .toList();
        report.fact(
                "method",
                "simulated on %s of %s each; means, and 95%% intervals corrected for %s"
                        .formatted(
                                Amounts.count(runs.size(), "seed"),
                                Units.formatDuration(workload.stages().total()),
                                Amounts.count(experiment.arms() - 1, "comparison")));
        report.table(means(metrics));
        MetricSamples objective = rankedBy.isPresent() ? metrics.get(0) : null;
        if (objective != null) {
            report.table(experiment.contrasts(List.of(objective)));
        }
        Conclusion conclusion = experiment.judge(metrics, objective, ruleOut(), spent, report);
        boolean isExercised = IntStream.range(1, experiment.arms()).anyMatch(arm -> differsFromFirst(arm, metrics));
        report.json().put("exercised", isExercised);
        if (!isExercised && !runs.isEmpty() && !experiment.option().isAgainstItself()) {
            report.warn(
                    "The workload never exercised this option: every value gave the same run. Try other values, --mix or --clients.");
            return conclusion.withoutAdvice();
        }
        return conclusion;
    }

    private boolean isSettled(MetricSamples objective) {
        boolean hasTie = IntStream.range(1, experiment.arms()).anyMatch(objective::tiesWithFirst);
        if (hasTie && runs.size() < FEWEST_SEEDS_FOR_A_TIE) {
            return false;
        }
        Set<Integer> ruledOut = new HashSet<>(missedThresholds().keySet());
        IntStream.range(0, experiment.arms())
                .filter(arm -> firstInvalidReason(arm).isPresent())
                .forEach(ruledOut::add);
        return experiment.rank(objective, ruledOut).isSettled();
    }

    /** An arm with an invalid run, such as one that turns clients away, has a lighter load and would win on any figure. */
    private Map<Integer, String> ruleOut() {
        Map<Integer, String> reasons = new TreeMap<>();
        for (int arm = 0; arm < experiment.arms(); arm++) {
            Optional<String> invalid = firstInvalidReason(arm);
            if (invalid.isPresent()) {
                reasons.put(arm, "a run that was not valid");
                report.warn(
                        "With " + experiment.option().values().get(arm) + ", a run was not valid: " + invalid.get());
            }
        }
        if (reasons.size() == experiment.arms()) {
            report.invalid("No value gave valid runs.");
        } else if (runs.isEmpty() && !experiment.scenario().thresholds().isEmpty()) {
            report.invalid("No seed finished, so no threshold was judged. Give a larger --budget, or fewer clients.");
        }
        reasons.putAll(missedThresholds());
        return reasons;
    }

    /** Throws an {@link InputException} that names the nearest metric if no arm's bots recorded this one on the first seed. */
    private void requireRecorded(MetricPath path) {
        MetricPath.parse(
                path.toString(),
                runs.get(0).stream().map(Report::knownMetrics).reduce(MetricSet.BUILT_IN, MetricSet::plus));
    }

    private Optional<String> firstInvalidReason(int arm) {
        return runs.stream()
                .flatMap(byArm -> byArm.get(arm).invalidReasons().stream())
                .findFirst();
    }

    /** Runs every arm on one more seed, and says whether there was time. */
    boolean simulateNextSeed(TimeBudget budget) {

        long seed = experiment.scenario().server().seed() + runs.size();
        List<Integer> order =
                IntStream.range(0, experiment.arms()).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(order, new Random(new SplittableRandom(seed).nextLong()));
        Map<Integer, Report> byArm = new TreeMap<>();
        for (int arm : order) {
            Scenario scenario = experiment.option().arm(arm, experiment.scenario());
            Report run = Simulation.run(
                    scenario.server().withSeed(seed),
                    scenario.workload().withSeed(seed),
                    scenario.transport(),
                    budget.asSupervisor());
            if (run.botFault().isPresent()) {
                throw new BotFaultException(run.botFault().get());
            }
            if (run.partial()) {
                return false;
            }
            byArm.put(arm, run);
        }
        runs.add(List.copyOf(byArm.values()));
        return true;
    }

    /** For each arm that missed a threshold on any seed, the first such miss. */
    Map<Integer, String> missedThresholds() {
        Map<Integer, String> missed = new TreeMap<>();
        for (List<Report> byArm : runs) {
            IntStream.range(0, byArm.size())
                    .forEach(arm -> experiment.scenario().thresholds().stream()
                            .map(threshold -> threshold.judge(byArm.get(arm)))
                            .filter(judgement -> !judgement.passed())
                            .forEach(miss -> missed.putIfAbsent(arm, miss.describe())));
        }
        return missed;
    }

    private MetricSamples samplesOf(MetricPath path, double alpha) {
        double[][] samples = MetricSamples.read(
                experiment.arms(),
                runs,
                (byArm, arm) -> path.value(byArm.get(arm)).orElse(Double.NaN));
        return new MetricSamples(path.toString(), path.unit(), path.moreIsBetter(), samples, alpha);
    }

    /** A simulation is exact, so an option that was never reached leaves every figure and counter as it was. */
    private boolean differsFromFirst(int arm, List<MetricSamples> metrics) {
        Function<Report, Map<String, OptionalDouble>> counters =
                run -> run.servers().get(0).counters();
        return runs.stream().anyMatch(byArm -> !counters.apply(byArm.get(0)).equals(counters.apply(byArm.get(arm))))
                || metrics.stream()
                        .filter(metric -> SHOWN.contains(metric.name()))
                        .anyMatch(metric -> !metric.tiesWithFirst(arm));
    }

    private Table means(List<MetricSamples> metrics) {
        Table table = new Table(Stream.concat(Stream.of("mean"), experiment.option().values().stream())
                .toArray(String[]::new));
        for (MetricSamples metric : runs.isEmpty() ? List.<MetricSamples>of() : metrics) {
            table.row(Stream.concat(
                            Stream.of(metric.name()),
                            IntStream.range(0, experiment.arms()).mapToObj(metric::meanText))
                    .toArray(String[]::new));
        }
        return table;
    }
}
