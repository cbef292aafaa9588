package plaza.loadgen.report.merge;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.CohortTimeline;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.GeneratorUsage;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Schedule;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Timeline;
import plaza.loadgen.spec.workload.ShardId;

/** Merges shards by adding their histograms and counts, so that every figure is that of the pooled samples. */
public final class ShardMerge {
    /** A shard later than this shifts the load by more than the finest interval of a report. */
    public static final Duration NOTICEABLY_LATE = Duration.ofSeconds(1);

    private static final int MAX_LISTED_SHARDS = 20;

    private final List<ShardReport> parts;
    private final Instant startedAt;
    private final Instant beganAt;
    private final Report.Builder merged;

    private ShardMerge(List<ShardReport> parts) {
        this.parts = parts.stream()
                .sorted(Comparator.comparingInt(part -> part.shard().id().index()))
                .toList();
        this.startedAt = Collections.min(
                parts.stream().map(part -> part.run().startedAt()).toList());
        this.beganAt = Collections.min(parts.stream().map(ShardReport::beganAt).toList());
        this.merged = Report.builder(wholeRun());
    }

    /**
     * The whole run, with no threshold judged. A missing shard makes it invalid.
     *
     * @param parts at least one
     * @throws InputException if one is no shard, is repeated, or is from another run
     */
    public static Report merge(List<ShardReport> parts) {
        int count = parts.get(0).shard().id().count();
        return builder(parts, " Merge the reports of all " + count + " shards.").build();
    }

    /** The same, for a caller that can add why a shard is missing, and has its own {@code advice} for that, or none. */
    public static Report.Builder builder(List<ShardReport> parts, String advice) {
        SameRunCheck.check(parts);
        ShardMerge merge = new ShardMerge(parts);
        merge.addFigures();
        merge.addCohortTimelines();
        merge.addServers();
        merge.addGenerators();
        merge.addMessages(Report::invalidReasons, merge.merged::invalid);
        merge.addMessages(
                report -> report.botFault().stream().toList(),
                fault -> merge.merged.invalid(InvalidReason.Side.BOT, fault));
        merge.addMessages(Report::warnings, merge.merged::warning);
        merge.addMessages(Report::notes, merge.merged::note);
        merge.checkEachShard();
        merge.checkAllRanAtOnce();
        merge.checkNoneIsMissing(advice);
        return merge.merged;
    }

    private Run wholeRun() {
        Run first = SameRunCheck.withKnownWorkload(parts).run();
        Schedule planned = first.schedule();
        Duration elapsed = Collections.max(parts.stream()
                .map(part -> offset(part).plus(part.run().schedule().elapsed()))
                .toList());
        return new Run(
                first.version(),
                first.seed(),
                parts.stream().map(part -> part.run().target()).distinct().collect(Collectors.joining(" ")),
                first.mode(),
                startedAt,
                new Schedule(planned.ramp(), planned.warmUp(), planned.duration(), elapsed),
                first.workload(),
                first.plan(),
                first.options(),
                first.machine(),
                null);
    }

    /** How long after the earliest shard this one really began. */
    private Duration offset(ShardReport part) {
        return part.run().mode() == Run.Mode.LIVE ? Duration.between(beganAt, part.beganAt()) : Duration.ZERO;
    }

    /** A shard without a custom metric recorded nothing under that name, unless it ran a release that does not measure it. */
    private List<Instrument> incompleteMetrics() {
        boolean isOneRelease =
                parts.stream().map(part -> part.run().version()).distinct().count() == 1;
        return parts.stream()
                .flatMap(part -> part.report().total().metrics().custom().all().stream())
                .distinct()
                .filter(custom -> !isOneRelease
                        && !parts.stream()
                                .allMatch(part -> part.report().total().has(custom)))
                .toList();
    }

    private static Figures without(List<Instrument> omitted, Figures figures) {
        Tally rest = Tally.sumOf(List.of(figures));
        omitted.forEach(rest::omit);
        return rest;
    }

    private void addFigures() {
        List<Instrument> incomplete = incompleteMetrics();
        List<List<Interval>> timelines = new ArrayList<>();
        for (ShardReport part : parts) {
            part.report().cohorts().forEach((name, cohort) -> merged.cohort(name, without(incomplete, cohort)));
            merged.steady(without(incomplete, part.report().steady()));
            long offsetMillis = offset(part).toMillis();
            timelines.add(part.report().intervals().stream()
                    .map(interval -> interval.shiftedBy(offsetMillis))
                    .toList());
        }
        merged.intervals(Timeline.sideBySide(timelines))
                .shards(parts.stream().map(ShardReport::shard).toList())
                .partial(parts.stream().anyMatch(part -> part.report().partial()));
        abortedBy().ifPresent(merged::abortedBy);
    }

    /** A shard of release 1.0 has none, and the others' alone would be taken for the whole run's. */
    private void addCohortTimelines() {
        Map<String, List<CohortTimeline.Part>> byCohort = new LinkedHashMap<>();
        for (ShardReport part : parts) {
            if (part.report().cohortTimelines().isEmpty()) {
                return;
            }
            part.report()
                    .cohortTimelines()
                    .forEach((name, timeline) -> byCohort.computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(new CohortTimeline.Part(timeline, offset(part).toMillis())));
        }
        byCohort.forEach((name, timelines) ->
                merged.cohortTimeline(name, CohortTimeline.sideBySide(timelines, byCohort.size())));
    }

    /** A threshold that one shard's figures have decided has failed for the whole run, however the other shards ended. */
    private Optional<String> abortedBy() {
        return parts.stream()
                .flatMap(part -> part.report().abortedBy().stream())
                .findFirst();
    }

    /** Every shard reads the whole server's figures, so the reading that covers the most ticks stands for all. */
    private void addServers() {
        Map<String, ServerStats> byTarget = new LinkedHashMap<>();
        BinaryOperator<ServerStats> longer = BinaryOperator.maxBy(
                Comparator.comparingDouble(server -> server.ticks().orElse(0)));
        parts.forEach(
                part -> part.report().servers().forEach(server -> byTarget.merge(server.target(), server, longer)));
        byTarget.values().forEach(merged::server);
    }

    private void addGenerators() {
        List<GeneratorUsage> usages = new ArrayList<>();
        double busyMicros = 0;
        long frames = 0;
        for (ShardReport part : parts) {
            Optional<GeneratorUsage> usage = part.report().generator();
            if (usage.isPresent()) {
                long shardFrames =
                        part.report().total().count(part.report().total().deliveries());
                usages.add(usage.get());
                busyMicros += usage.get().cpuMicrosPerFrame() * shardFrames;
                frames += shardFrames;
            }
        }
        if (!usages.isEmpty()) {
            List<String> sockets = usages.stream()
                    .map(GeneratorUsage::sockets)
                    .filter(Objects::nonNull)
                    .distinct()
                    .sorted()
                    .toList();
            merged.generator(new GeneratorUsage(
                    usages.stream().mapToDouble(GeneratorUsage::cpuSeconds).sum(),
                    usages.stream().mapToDouble(GeneratorUsage::cpuCores).sum(),
                    busyMicros / Math.max(1, frames),
                    usages.stream().mapToLong(GeneratorUsage::heapBytes).sum(),
                    usages.stream().mapToLong(GeneratorUsage::directBytes).sum(),
                    usages.stream().mapToLong(GeneratorUsage::rssBytes).sum(),
                    usages.stream().mapToInt(GeneratorUsage::eventLoops).sum(),
                    sockets.isEmpty() ? null : String.join(" ", sockets)));
        }
    }

    /** What every shard says is said once, and anything else with the shard that said it. */
    private void addMessages(Function<Report, List<String>> messages, Consumer<String> add) {
        Map<String, Long> shardsByMessage = parts.stream()
                .flatMap(part -> messages.apply(part.report()).stream().distinct())
                .collect(Collectors.groupingBy(message -> message, Collectors.counting()));
        for (ShardReport part : parts) {
            for (String message : messages.apply(part.report())) {
                boolean fromAll = shardsByMessage.getOrDefault(message, 0L) == parts.size();
                add.accept(fromAll ? message : "Shard " + part.shard().id() + ": " + message);
            }
        }
    }

    private void checkEachShard() {
        Run first = parts.get(0).run();
        for (ShardReport part : parts) {
            String shard = "Shard " + part.shard().id();
            Duration late = offset(part);
            // A shard that was given an instant has said by itself how late it was.
            if (!part.shard().aligned() && late.compareTo(NOTICEABLY_LATE) > 0) {
                merged.warning(shard + " started " + Amounts.format(late) + " late, so the load was lighter at first."
                        + " Give every shard one --start-at, far enough ahead.");
            }
            if (part.report().partial() && abortedBy().isEmpty()) {
                merged.invalid(shard + " was interrupted after "
                        + Amounts.format(part.run().schedule().elapsed()) + ".");
            }
            if (!part.run().version().equals(first.version())) {
                merged.warning(shard + " ran plaza " + part.run().version() + ", not " + first.version() + ".");
            }
        }
    }

    private void checkAllRanAtOnce() {
        ShardReport last = Collections.max(parts, Comparator.comparing(this::offset));
        Duration behind = offset(last);
        Duration quarter = last.run().schedule().duration().dividedBy(4);
        if (behind.compareTo(NOTICEABLY_LATE) > 0 && behind.compareTo(quarter) > 0) {
            merged.invalid("Shard " + last.shard().id() + " started " + Amounts.format(behind)
                    + " after the first, so much of the run had less than the whole load. Give a later --start-at.");
        }
    }

    private void checkNoneIsMissing(String advice) {
        ShardId first = parts.get(0).shard().id();
        int missing = first.count() - parts.size();
        if (missing == 0) {
            return;
        }
        Set<Integer> present =
                parts.stream().map(part -> part.shard().id().index()).collect(Collectors.toSet());
        String named = IntStream.range(0, first.count())
                .filter(index -> !present.contains(index))
                .limit(MAX_LISTED_SHARDS)
                .mapToObj(index -> index + "/" + first.count())
                .collect(Collectors.joining(", ", "", missing > MAX_LISTED_SHARDS ? " and more" : ""));
        long joined = parts.stream()
                .mapToLong(part -> part.report().total().count(Clients.JOINED))
                .sum();
        merged.invalid((missing == 1 ? "Shard " + named + " is" : "Shards " + named + " are") + " missing: "
                + Amounts.count(parts.get(0).shard().plannedClients(), "client") + " planned, " + Amounts.count(joined)
                + " delivered." + advice);
    }
}
