package plaza.loadgen.report.compare;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Shard;

/** A candidate run against a base run. */
public record Comparison(Report base, Report candidate, List<Change> changes) {
    /**
     * Compares the default figures and those of {@code asked}. The candidate's judged thresholds count too.
     *
     * @throws InputException if a tolerance names a cohort that neither run has
     */
    public static Comparison of(Report base, Report candidate, List<Tolerance> asked) {
        Set<String> cohorts = new LinkedHashSet<>(base.cohorts().keySet());
        cohorts.addAll(candidate.cohorts().keySet());
        asked.forEach(tolerance -> tolerance.path().checkCohort(cohorts));
        boolean areSimulated = base.run().simulated() && candidate.run().simulated();
        boolean hasEvents =
                base.total().count(Counter.EVENTS) + candidate.total().count(Counter.EVENTS) > 0;
        List<Change> changes = Tolerance.defaultsAnd(asked, metricsOf(base).plus(metricsOf(candidate))).stream()
                // Two simulations compare exactly, but for the real time that their ticks happened to take.
                .filter(tolerance ->
                        tolerance.asked() || !areSimulated || !tolerance.path().isOfServer())
                .filter(tolerance -> tolerance.asked() || hasEvents || !tolerance.isOfEvents())
                .map(tolerance -> new Change(
                        tolerance,
                        tolerance.path().value(base),
                        tolerance.path().value(candidate)))
                .toList();
        return new Comparison(base, candidate, changes);
    }

    /** What its protocol can give, whether or not the release that made it did. */
    private static MetricSet metricsOf(Report report) {
        MetricSet own = report.total().metrics();
        return own.areOfPlaza() ? own.plus(MetricSet.OF_PLAZA) : own;
    }

    List<Change> judged() {
        return changes.stream()
                .filter(change -> change.kind() != Change.Kind.SKIPPED)
                .toList();
    }

    public List<Change> regressions() {
        return changes.stream().filter(Change::isRegression).toList();
    }

    /** Invalid if either run is, or was interrupted; otherwise failed on a regression or a failed threshold. */
    public Outcome outcome() {
        return Outcome.of(invalidReasons().isEmpty(), regressions().isEmpty() && candidate.outcome() == Outcome.PASSED);
    }

    /** Why either run cannot be trusted. */
    public List<String> invalidReasons() {
        return Stream.concat(invalidReasons("Base: ", base), invalidReasons("Candidate: ", candidate))
                .toList();
    }

    /** What makes the two runs unlike, apart from the options and versions that they are there to compare. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        List<String> workloads = base.run().workloadDifferences(candidate.run());
        if (!workloads.isEmpty()) {
            warnings.add("The workloads differ (" + String.join("; ", workloads)
                    + "), which may be all that the changes show.");
        }
        if (base.run().mode() != candidate.run().mode()) {
            warnings.add("The base is " + base.run().mode().key() + " and the candidate "
                    + candidate.run().mode().key() + ", so their times are not alike.");
        } else if (base.run().mode() == Run.Mode.LIVE
                && !isAlike(base.run().machine(), candidate.run().machine())) {
            warnings.add("The generators ran on different kinds of machine.");
        }
        if (!Objects.equals(extentOf(base), extentOf(candidate))) {
            warnings.add("The base is " + extentOf(base) + " and the candidate " + extentOf(candidate)
                    + ". Merge shards first, with plaza report.");
        }
        return warnings;
    }

    /** What was changed on purpose. */
    public List<String> notes() {
        List<String> differences = new ArrayList<>(base.run().optionDifferences(candidate.run()));
        if (!base.run().version().equals(candidate.run().version())) {
            differences.add("version: " + base.run().version() + " against "
                    + candidate.run().version());
        }
        return differences;
    }

    private static Stream<String> invalidReasons(String label, Report report) {
        Stream<String> cutShort = report.partial()
                ? Stream.of("The run was " + report.whyPartial() + ", so it had only a part of its load.")
                : Stream.empty();
        return Stream.concat(report.invalidReasons().stream(), cutShort).map(label::concat);
    }

    private static String extentOf(Report report) {
        Shard shard = report.run().shard();
        return shard == null || shard.id().count() == 1 ? "a whole run" : "shard " + shard.id();
    }

    private static boolean isAlike(Machine one, Machine other) {
        return one.cores() == other.cores()
                && one.arch().equals(other.arch())
                && one.os().equals(other.os());
    }
}
