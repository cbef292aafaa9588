package plaza.loadgen.experiment.measure;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.experiment.measure.stats.ArmVerdict;
import plaza.loadgen.experiment.measure.stats.Contrast;

/**
 * The arms that the thresholds left, against each other.
 *
 * @param objective what to rank them by, if the user has said
 */
record Ranking(
        List<String> values,
        Set<Integer> ruledOut,
        @Nullable MetricSamples objective,
        double margin) {
    /** The arms other than the first that are left, the best first. */
    List<Integer> others() {
        return IntStream.range(1, values.size())
                .filter(arm -> !ruledOut.contains(arm))
                .boxed()
                .sorted(Comparator.comparingDouble(arm -> objective == null ? 0 : objective.cost(arm)))
                .toList();
    }

    /** Whether every arm has been told from the one that would be recommended, or shown to be as good. */
    boolean isSettled() {
        List<Integer> others = others();
        if (objective == null || others.isEmpty()) {
            return true;
        }
        if (ruledOut.contains(0)) {
            return againstBest(objective).allMatch(Contrast::isDecisive);
        }
        Contrast ofBest = objective.against(others.get(0), margin);
        Stream<Contrast> ofRest = ofBest.verdict() == ArmVerdict.BETTER
                ? againstBest(objective)
                : others.stream().map(arm -> objective.against(arm, margin));
        return ofBest.isDecisive() && ofRest.allMatch(Contrast::isDecisive);
    }

    /**
     * @param spent the time that the repeats took, from which the budget for more of them follows
     * @param maxRepeats the most that any budget buys
     */
    Conclusion conclude(Duration spent, int maxRepeats) {
        List<Integer> others = others();
        String first = values.get(0);
        if (others.isEmpty()) {
            return ruledOut.contains(0)
                    ? new Conclusion(ArmVerdict.INCONCLUSIVE, "Every value is ruled out.", null)
                    : new Conclusion(ArmVerdict.WORSE, "Every value but " + first + " is ruled out.", first);
        }
        if (ruledOut.contains(0)) {
            return withoutFirst(others);
        }
        if (objective == null) {
            return new Conclusion(
                    ArmVerdict.INCONCLUSIVE,
                    "The table shows the trade-off. Give --metric to rank the values, and --threshold to rule some out.",
                    null);
        }
        if (objective.repeats() < 2) {
            return Conclusion.NO_DATA;
        }
        if (!objective.covers(others) || !objective.covers(List.of(0))) {
            return new Conclusion(ArmVerdict.INCONCLUSIVE, missingValuesNote(objective), null);
        }
        String best = values.get(others.get(0));
        Contrast contrast = objective.against(others.get(0), margin);
        String comparison = "%s against %s: %s %s.".formatted(best, first, objective.name(), objective.text(contrast));
        String bounded = comparison + " They are " + objective.boundText(contrast);
        String marginText = Units.formatPercent(margin);
        return switch (contrast.verdict()) {
            case BETTER -> new Conclusion(ArmVerdict.BETTER, comparison, best);
            case WORSE -> new Conclusion(ArmVerdict.WORSE, comparison, first);
            case NO_DIFFERENCE ->
                new Conclusion(ArmVerdict.NO_DIFFERENCE, bounded + ", which is within " + marginText + ".", first);
            case INCONCLUSIVE ->
                new Conclusion(
                        ArmVerdict.INCONCLUSIVE,
                        bounded + ". There is not enough data to say which is better, or that they are within "
                                + marginText + ".",
                        advice(contrast, spent, maxRepeats),
                        first);
        };
    }

    private static String advice(Contrast contrast, Duration spent, int maxRepeats) {
        int repeats = contrast.repeatsToSettle();
        Duration needed =
                spent.multipliedBy(repeats).dividedBy(contrast.change().repeats());
        return repeats > maxRepeats
                ? "No --budget would settle it. Give a longer --duration, or a wider --margin."
                : "About --budget " + (needed.toMinutes() + 1) + "m would settle it.";
    }

    /** Any arm that is left is better than the first, and one is recommended if no other can be better than it. */
    private Conclusion withoutFirst(List<Integer> ranked) {
        String best = values.get(ranked.get(0));
        String opening = values.get(0) + " is ruled out. ";
        if (ranked.size() == 1) {
            return new Conclusion(ArmVerdict.BETTER, opening + "Only " + best + " is left.", best);
        }
        if (objective == null) {
            return new Conclusion(ArmVerdict.BETTER, opening + "Give --metric to rank the values that are left.", null);
        }
        if (!objective.covers(ranked)) {
            return new Conclusion(ArmVerdict.BETTER, opening + missingValuesNote(objective), null);
        }
        boolean isRanked = againstBest(objective)
                .map(Contrast::verdict)
                .allMatch(verdict -> verdict == ArmVerdict.WORSE || verdict == ArmVerdict.NO_DIFFERENCE);
        String ending = isRanked
                ? "Of the values that are left, none is better than " + best + "."
                : "There is not enough data to rank the values that are left. Measure those alone.";
        return new Conclusion(ArmVerdict.BETTER, opening + ending, isRanked ? best : null);
    }

    /** The data chose the best of the others, so any pair of them might have been compared. */
    private Stream<Contrast> againstBest(MetricSamples metric) {
        List<Integer> ranked = others();
        int pairs = ranked.size() * (ranked.size() - 1) / 2;
        return ranked.stream().skip(1).map(rival -> metric.between(ranked.get(0), rival, margin, pairs));
    }

    private static String missingValuesNote(MetricSamples metric) {
        return "Some runs have no " + metric.name() + ". Rank by another --metric.";
    }
}
