package plaza.loadgen.experiment.measure;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.threshold.MetricPath;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.Scenario;

/** Measures a policy or a limit by simulating every arm on the same seeds. */
final class TradeOff {
    static final int MOST_SEEDS = 200;

    /** Enough for a table of means. With an objective, every seed that the budget buys narrows its interval. */
    private static final int SEEDS_FOR_A_TABLE = 8;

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
    private final ExperimentReport sheet;

    /** By seed, then by arm. */
    private final List<List<Report>> runs = new ArrayList<>();

    TradeOff(Experiment experiment, ExperimentReport sheet) {
        this.experiment = experiment;
        this.sheet = sheet;
    }

    Conclusion run(TimeBudget allowance, Consumer<String> progress) {
        Optional<MetricPath> metric = Optional.ofNullable(experiment.metric()).map(MetricPath::parse);
        metric.ifPresent(
                path -> path.checkCohort(experiment.scenario().workload().cohortNames()));
        long beganNanos = System.nanoTime();
        int seeds = metric.isPresent() ? MOST_SEEDS : SEEDS_FOR_A_TABLE;
        while (runs.size() < seeds && simulateNextSeed(allowance)) {
            progress.accept("seed %s done, %s s left"
                    .formatted(runs.size(), TimeUnit.NANOSECONDS.toSeconds(allowance.leftNanos())));
        }
        Duration spent = Duration.ofNanos(System.nanoTime() - beganNanos);
        List<Figure> figures = Stream.concat(metric.stream().map(MetricPath::toString), SHOWN.stream())
                .distinct()
                .map(name -> figure(MetricPath.parse(name)))
                .toList();
        sheet.fact(
                "method",
                "simulated on %s of %s each; means, and 95%% intervals corrected for %s"
                        .formatted(
                                Amounts.count(runs.size(), "seed"),
                                Units.formatDuration(experiment
                                        .scenario()
                                        .workload()
                                        .stages()
                                        .total()),
                                Amounts.count(experiment.arms() - 1, "comparison")));
        sheet.table(means(figures));
        Figure objective = metric.isPresent() ? figures.get(0) : null;
        if (objective != null) {
            sheet.table(experiment.contrasts(List.of(objective)));
        }
        Conclusion conclusion = experiment.judge(figures, objective, ruleOut(), spent, sheet);
        boolean isExercised = IntStream.range(1, experiment.arms()).anyMatch(arm -> differsFromFirst(arm, figures));
        sheet.json().put("exercised", isExercised);
        if (!isExercised && !runs.isEmpty() && !experiment.question().isAgainstItself()) {
            sheet.warn(
                    "The workload never exercised this option: every value gave the same run. Try other values, --mix or --clients.");
        }
        return conclusion;
    }

    /** An arm with an invalid run, such as one that turns clients away, has a lighter load and would win on any figure. */
    private Map<Integer, String> ruleOut() {
        Map<Integer, String> flaws = new TreeMap<>();
        for (int arm = 0; arm < experiment.arms(); arm++) {
            String flaw = firstFlaw(arm).orElse(null);
            if (flaw != null) {
                flaws.put(arm, "a run that was not valid");
                sheet.warn("With " + experiment.question().values().get(arm) + ", a run was not valid: " + flaw);
            }
        }
        if (flaws.size() == experiment.arms()) {
            sheet.invalid("No value gave valid runs.");
        } else if (runs.isEmpty() && !experiment.scenario().thresholds().isEmpty()) {
            sheet.invalid("No seed finished, so no threshold was judged. Give a larger --budget, or fewer clients.");
        }
        flaws.putAll(missedThresholds());
        return flaws;
    }

    private Optional<String> firstFlaw(int arm) {
        return runs.stream()
                .flatMap(byArm -> byArm.get(arm).invalidReasons().stream())
                .findFirst();
    }

    /** Runs every arm on one more seed, and says whether there was time. */
    boolean simulateNextSeed(TimeBudget allowance) {
        Supervisor supervisor = new Supervisor() {
            @Override
            public boolean wantsStop() {
                return allowance.isSpent();
            }
        };
        long seed = experiment.scenario().server().seed() + runs.size();
        List<Integer> order =
                IntStream.range(0, experiment.arms()).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(order, new Random(new SplittableRandom(seed).nextLong()));
        Map<Integer, Report> byArm = new TreeMap<>();
        for (int arm : order) {
            Scenario scenario = experiment.question().arm(arm, experiment.scenario());
            Report report = Simulation.run(
                    scenario.server().withSeed(seed),
                    scenario.workload().withSeed(seed),
                    scenario.transport(),
                    supervisor);
            if (report.partial()) {
                return false;
            }
            byArm.put(arm, report);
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
                            .forEach(miss -> missed.putIfAbsent(
                                    arm, miss.expression() + " (measured: " + miss.measured() + ")")));
        }
        return missed;
    }

    private Figure figure(MetricPath path) {
        double[][] samples = new double[experiment.arms()][];
        Arrays.setAll(
                samples,
                arm -> runs.stream()
                        .mapToDouble(byArm -> path.value(byArm.get(arm)).orElse(Double.NaN))
                        .toArray());
        return new Figure(path.toString(), path.unit(), path.moreIsBetter(), samples);
    }

    /** A simulation is exact, so an option that was never reached leaves every figure and counter as it was. */
    private boolean differsFromFirst(int arm, List<Figure> figures) {
        Function<Report, JsonNode> counters =
                report -> report.servers().get(0).stats().path("counters");
        return runs.stream().anyMatch(byArm -> !counters.apply(byArm.get(0)).equals(counters.apply(byArm.get(arm))))
                || figures.stream()
                        .filter(figure -> SHOWN.contains(figure.name()))
                        .anyMatch(figure -> !Arrays.equals(figure.samples()[0], figure.samples()[arm]));
    }

    private Table means(List<Figure> figures) {
        Table table = new Table(Stream.concat(Stream.of("mean"), experiment.question().values().stream())
                .toArray(String[]::new));
        for (Figure figure : runs.isEmpty() ? List.<Figure>of() : figures) {
            table.row(Stream.concat(
                            Stream.of(figure.name()),
                            IntStream.range(0, experiment.arms()).mapToObj(figure::meanText))
                    .toArray(String[]::new));
        }
        return table;
    }
}
