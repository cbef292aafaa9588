package plaza.loadgen.experiment.measure;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Sameness;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.timing.ArmTiming;
import plaza.loadgen.experiment.measure.timing.Round;
import plaza.loadgen.experiment.measure.timing.TickHarness;
import plaza.loadgen.report.model.Amounts;

/** Whether the rounds measured what they were meant to: the same work in every arm, on a quiet machine. */
final class RoundChecks {
    private static final double MAX_COMPILING_SHARE = 0.3;

    /** A third of a core on a machine that has two. Housekeeping and a terminal take less. */
    private static final double MAX_OTHER_LOAD_SHARE = 0.15;

    private final Experiment experiment;
    private final OptionValues option;
    private final List<Round> rounds;

    RoundChecks(Experiment experiment, List<Round> rounds) {
        this.experiment = experiment;
        this.rounds = rounds;
        option = experiment.option();
    }

    /** Whether the option's own code has had no part in the difference between the arms. */
    boolean isUnexercised() {
        return !rounds.isEmpty() && !option.isAgainstItself() && !haveCountersMoved();
    }

    /** Writes what it finds, and gives the reason to recommend nothing, if there is one. */
    Optional<String> write(MirrorEquivalence mirrors, ExperimentReport report) {
        writeMethod(report);
        writeEquivalence(mirrors, report);
        writeCounters(report);
        double otherLoad = mean(Round::otherLoadShare);
        boolean isBusy = otherLoad > MAX_OTHER_LOAD_SHARE;
        report.json().put("busy", isBusy).put("other_load_share", Amounts.rounded(otherLoad));
        if (isBusy) {
            report.warn(
                    "The machine was busy: other processes took %s%% of its CPU while the ticks were timed. Stop them, and measure again."
                            .formatted(Math.round(otherLoad * 100)));
        }
        if (isUnexercised()) {
            return Optional.of("the option's code never ran");
        }
        return isBusy ? Optional.of("the machine was busy") : Optional.empty();
    }

    private void writeMethod(ExperimentReport report) {
        int workers = experiment.scenario().server().options().get(EngineOptions.WORKERS);
        if (option.setting() != EngineOptions.WORKERS) {
            report.json().put("workers", workers);
            report.fact("workers", Integer.toString(workers));
        }
        report.fact(
                "method",
                "%s, each of all the arms in a fresh JVM, with %s clients; 95%% intervals, corrected for early stopping and multiple comparisons"
                        .formatted(
                                Amounts.count(rounds.size(), "round"),
                                TickHarness.usesAckOnlyClients(experiment.scenario()) ? "ack-only" : "simulated"));
        double compiling = mean(Round::compilingShare);
        if (compiling > MAX_COMPILING_SHARE) {
            report.warn("The JIT compiler was still busy for %s%% of the timing, so a warm server may differ."
                    .formatted(Math.min(100, Math.round(compiling * 100))));
        }
        int wanted = experiment.scenario().workload().stages().clients();
        int joined = atLargestSize(0).mapToInt(ArmTiming::sessions).max().orElse(wanted);
        if (joined == 0) {
            report.invalid("The world admitted no client. Give each a login with --tokens.");
        } else if (joined < wanted) {
            report.warn("At most " + joined + " of the " + wanted + " clients had a session at once.");
        }
    }

    private void writeEquivalence(MirrorEquivalence mirrors, ExperimentReport report) {
        Sameness promise = option.setting().sameness().orElseThrow();
        boolean checksBytes =
                promise == Sameness.BYTE && TickHarness.usesAckOnlyClients(experiment.scenario()) && !rounds.isEmpty();
        Stream<List<Long>> checksums = IntStream.range(0, experiment.arms())
                .mapToObj(arm -> atLargestSize(arm).map(ArmTiming::checksum).toList());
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

    private void writeCounters(ExperimentReport report) {
        for (Stat stat : counters()) {
            List<Long> byArm = countsByArm(stat);
            byArm.forEach(report.json().withObjectProperty("counters").putArray(stat.key())::add);
            report.note(stat.key() + " by arm: "
                    + byArm.stream().map(Amounts::count).collect(Collectors.joining(" / ")));
        }
        report.json().put("exercised", haveCountersMoved());
        if (option.isAgainstItself()) {
            report.note("Every arm has the same value, so any difference is noise.");
        } else if (isUnexercised()) {
            report.warn("The workload never exercised this option, so the result says nothing of what it does.");
        }
    }

    private boolean haveCountersMoved() {
        return counters().stream().allMatch(stat -> Collections.max(countsByArm(stat)) > 0);
    }

    private List<Stat> counters() {
        return OptionWorkload.of(option.setting()).counters();
    }

    private List<Long> countsByArm(Stat stat) {
        return IntStream.range(0, experiment.arms())
                .mapToObj(arm -> atLargestSize(arm)
                        .mapToLong(timing -> timing.counters().getOrDefault(stat, 0L))
                        .sum())
                .toList();
    }

    private Stream<ArmTiming> atLargestSize(int arm) {
        return rounds.stream().map(round -> round.timing(round.timings().size() - 1, arm));
    }

    private double mean(ToDoubleFunction<Round> figure) {
        return rounds.stream().mapToDouble(figure).average().orElse(0);
    }
}
