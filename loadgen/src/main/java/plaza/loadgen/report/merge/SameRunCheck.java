package plaza.loadgen.report.merge;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Run;

/** Checks that shards are different parts of one run. A run is identified by its workload and its start. */
final class SameRunCheck {
    private SameRunCheck() {}

    static void check(List<ShardReport> parts) {
        Map<Integer, ShardReport> byIndex = new TreeMap<>();
        ShardReport model = withKnownWorkload(parts);
        for (ShardReport part : parts) {
            checkWorkload(model, part);
            ShardReport earlier = byIndex.put(part.shard().id().index(), part);
            if (earlier != null) {
                throw new InputException("Shard " + part.shard().id() + " is repeated, in " + earlier.source() + " and "
                        + part.source() + ". Give each shard once.");
            }
        }
        checkStart(parts);
    }

    /** The first shard that could read its server's statistics, if any could. */
    static ShardReport withKnownWorkload(List<ShardReport> parts) {
        return parts.stream()
                .filter(part -> part.run().isWorkloadKnown())
                .findFirst()
                .orElse(parts.get(0));
    }

    private static void checkWorkload(ShardReport first, ShardReport part) {
        if (first.shard().id().count() != part.shard().id().count()) {
            throw anotherRun(
                    first,
                    part,
                    "they are shards " + first.shard().id() + " and "
                            + part.shard().id());
        }
        if (first.run().mode() != part.run().mode()) {
            throw anotherRun(
                    first,
                    part,
                    "one is " + first.run().mode().key() + " and one "
                            + part.run().mode().key());
        }
        List<String> differences = first.run().workloadDifferences(part.run());
        if (!differences.isEmpty()) {
            throw anotherRun(
                    first, part, "their workloads differ (" + PlainText.of(String.join("; ", differences)) + ")");
        }
    }

    /** Shards that were given no common instant are one run only if there was a moment at which all were running. */
    private static void checkStart(List<ShardReport> parts) {
        Comparator<ShardReport> byStart =
                Comparator.comparing(part -> part.run().startedAt());
        ShardReport firstToStart = Collections.min(parts, byStart);
        ShardReport lastToStart = Collections.max(parts, byStart);
        if (firstToStart.run().mode() != Run.Mode.LIVE || byStart.compare(firstToStart, lastToStart) == 0) {
            return;
        }
        if (parts.stream().anyMatch(part -> part.shard().aligned())) {
            throw anotherRun(
                    firstToStart,
                    lastToStart,
                    "they started at " + firstToStart.run().startedAt() + " and "
                            + lastToStart.run().startedAt());
        }
        ShardReport firstToEnd = Collections.min(parts, Comparator.comparing(ShardReport::endedAt));
        if (firstToEnd.endedAt().isBefore(lastToStart.run().startedAt())) {
            throw anotherRun(firstToEnd, lastToStart, "the first ended before the second started");
        }
    }

    private static InputException anotherRun(ShardReport one, ShardReport other, String why) {
        return new InputException(one.source() + " and " + other.source() + " are from different runs: " + why
                + ". The shards of a run take the same flags and the same --start-at.");
    }
}
