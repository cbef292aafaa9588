package plaza.loadgen.report.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a run. Make one with {@link #builder}.
 *
 * @param partial whether the run was interrupted or aborted
 * @param abortedBy the threshold that ended the run early, because it could no longer hold
 * @param invalid why the figures cannot be trusted; none, if they can
 * @param notes what a reader should know and need not worry about
 * @param total every cohort over the whole run, ramp and warm-up included
 * @param steady every cohort after the warm-up
 * @param cohortTimelines each cohort over time; none, in a report of release 1.0
 * @param shards the shards that were merged into this report, if any were
 */
public record Report(
        Run run,
        boolean partial,
        Optional<String> abortedBy,
        List<InvalidReason> invalid,
        List<String> warnings,
        List<String> notes,
        Figures total,
        Figures steady,
        Map<String, Figures> cohorts,
        List<Interval> intervals,
        Map<String, CohortTimeline> cohortTimelines,
        List<ServerStats> servers,
        Optional<GeneratorUsage> generator,
        List<Shard> shards,
        List<Judgement> thresholds) {
    /** What thresholds call the time after the warm-up. No cohort may have this name. */
    public static final String STEADY = "steady";

    public Report {
        invalid = List.copyOf(invalid);
        warnings = List.copyOf(warnings);
        notes = List.copyOf(notes);
        cohorts = Collections.unmodifiableMap(new LinkedHashMap<>(cohorts));
        intervals = List.copyOf(intervals);
        cohortTimelines = Collections.unmodifiableMap(new LinkedHashMap<>(cohortTimelines));
        servers = List.copyOf(servers);
        shards = List.copyOf(shards);
        thresholds = List.copyOf(thresholds);
    }

    public static Builder builder(Run run) {
        return new Builder(run);
    }

    public boolean valid() {
        return invalid.isEmpty();
    }

    public List<String> invalidReasons() {
        return invalid.stream().map(InvalidReason::sentence).toList();
    }

    /** The sentence on the bot whose fault ended the run, if one did. */
    public Optional<String> botFault() {
        return invalid.stream()
                .filter(reason -> reason.side() == InvalidReason.Side.BOT)
                .map(InvalidReason::sentence)
                .findFirst();
    }

    /** What the run comes to, with the thresholds judged so far. */
    public Outcome outcome() {
        return Outcome.of(valid(), thresholds.stream().allMatch(Judgement::passed));
    }

    /** What a threshold may name: all that the report has, and any built-in figure that it lacks, which is no data. */
    public MetricSet knownMetrics() {
        return MetricSet.BUILT_IN.plus(total.metrics());
    }

    /** Why a partial run ended, to follow "The run was". */
    public String whyPartial() {
        return abortedBy
                .map(threshold -> "aborted when " + threshold + " could no longer hold")
                .orElse("interrupted");
    }

    public Report withThresholds(List<Judgement> judged) {
        return with(run, warnings, judged);
    }

    public Report withRun(Run described) {
        return with(described, warnings, thresholds);
    }

    public Report withWarning(String warning) {
        return with(run, Stream.concat(warnings.stream(), Stream.of(warning)).toList(), thresholds);
    }

    private Report with(Run newRun, List<String> newWarnings, List<Judgement> newThresholds) {
        return new Report(
                newRun,
                partial,
                abortedBy,
                invalid,
                newWarnings,
                notes,
                total,
                steady,
                cohorts,
                intervals,
                cohortTimelines,
                servers,
                generator,
                shards,
                newThresholds);
    }

    /** Gathers a report's parts. Figures are copied as they are added, and a repeated message is kept once. */
    public static final class Builder {
        private final Run run;
        private final Set<InvalidReason> invalidReasons = new LinkedHashSet<>();
        private final Set<String> warnings = new LinkedHashSet<>();
        private final Set<String> notes = new LinkedHashSet<>();
        private final Map<String, Tally> cohorts = new LinkedHashMap<>();
        private final Map<String, CohortTimeline> cohortTimelines = new LinkedHashMap<>();
        private final Tally steady = new Tally();
        private final List<ServerStats> servers = new ArrayList<>();
        private List<Interval> intervals = List.of();
        private List<Shard> shards = List.of();
        private @Nullable GeneratorUsage generator;
        private boolean partial;
        private @Nullable String abortedBy;

        private Builder(Run run) {
            this.run = run;
        }

        /** Adds figures to a cohort, and so to the run's total. Cohorts keep the order in which they first appear. */
        public Builder cohort(String name, Figures figures) {
            cohorts.computeIfAbsent(name, unused -> new Tally()).add(figures);
            return this;
        }

        /** Adds figures from after the warm-up. They do not count towards the total, which has them from the cohorts. */
        public Builder steady(Figures figures) {
            steady.add(figures);
            return this;
        }

        /** Sets the run over time; see {@link Timeline}. */
        public Builder intervals(List<Interval> timeline) {
            intervals = timeline;
            return this;
        }

        public Builder cohortTimeline(String name, CohortTimeline timeline) {
            cohortTimelines.put(name, timeline);
            return this;
        }

        public Builder server(ServerStats stats) {
            servers.add(stats);
            return this;
        }

        public Builder generator(GeneratorUsage usage) {
            generator = usage;
            return this;
        }

        /** Says which shards this report adds up. */
        public Builder shards(List<Shard> merged) {
            shards = merged;
            return this;
        }

        /** Says whether the run was interrupted. */
        public Builder partial(boolean interrupted) {
            partial = interrupted;
            return this;
        }

        /** Says which threshold ended the run early, which makes it partial. */
        public Builder abortedBy(String expression) {
            abortedBy = expression;
            return this;
        }

        /** Makes the report invalid, with a sentence that names the cause and the fix. */
        public Builder invalid(String reason) {
            return invalid(InvalidReason.Side.UNKNOWN, reason);
        }

        /** The same, for a fault that is known to be one side's. */
        public Builder invalid(InvalidReason.Side side, String reason) {
            invalidReasons.add(new InvalidReason(side, reason));
            return this;
        }

        public boolean isAborted() {
            return abortedBy != null;
        }

        public boolean isInvalidFor(InvalidReason.Side side) {
            return invalidReasons.stream().anyMatch(reason -> reason.side() == side);
        }

        public Builder warning(String warning) {
            warnings.add(warning);
            return this;
        }

        public Builder note(String note) {
            notes.add(note);
            return this;
        }

        /** The report, not yet judged. */
        public Report build() {
            Map<String, Figures> copies = new LinkedHashMap<>();
            cohorts.forEach((name, tally) -> copies.put(name, tally.copy()));
            Tally total = Tally.sumOf(copies.values());
            boolean isBotAtFault = isInvalidFor(InvalidReason.Side.BOT);
            return new Report(
                    run,
                    partial || abortedBy != null,
                    Optional.ofNullable(abortedBy),

                    // Whatever else went wrong may have followed from a bot's fault.
                    invalidReasons.stream()
                            .filter(reason -> reason.side() == InvalidReason.Side.BOT || !isBotAtFault)
                            .toList(),
                    List.copyOf(warnings),
                    List.copyOf(notes),
                    total,
                    steady.copy(),
                    copies,
                    intervals.stream()
                            .map(interval -> interval.limitedTo(total))
                            .toList(),
                    cohortTimelines,
                    servers,
                    Optional.ofNullable(generator),
                    shards,
                    List.of());
        }
    }
}
