package plaza.loadgen.experiment.measure;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Units;
import plaza.engine.options.Setting;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.stats.ArmVerdict;
import plaza.loadgen.experiment.measure.stats.Contrast;
import plaza.loadgen.report.render.Tone;

/** The best other arm against the first, and the value to use, if there are grounds for one. */
record Conclusion(
        ArmVerdict verdict, String sentence, @Nullable String recommended) {
    static final Conclusion NO_DATA = new Conclusion(
            ArmVerdict.INCONCLUSIVE,
            "Not enough data: fewer than two repeats finished. Give a larger --budget, or fewer clients.",
            null);

    /**
     * Ranks the arms that the thresholds left.
     *
     * @param objective what to rank them by, if the user has said
     * @param spent the time that the repeats took, from which the budget for more of them follows
     * @param maxRepeats the most that any budget buys
     */
    static Conclusion rank(
            List<String> values,
            Set<Integer> ruledOut,
            @Nullable MetricSamples objective,
            double margin,
            Duration spent,
            int maxRepeats) {
        List<Integer> others = IntStream.range(1, values.size())
                .filter(arm -> !ruledOut.contains(arm))
                .boxed()
                .sorted(Comparator.comparingDouble(arm -> objective == null ? 0 : objective.cost(arm)))
                .toList();
        String first = values.get(0);
        if (others.isEmpty()) {
            return ruledOut.contains(0)
                    ? new Conclusion(ArmVerdict.INCONCLUSIVE, "Every value is ruled out.", null)
                    : new Conclusion(ArmVerdict.WORSE, "Every value but " + first + " is ruled out.", first);
        }
        String best = values.get(others.get(0));
        if (ruledOut.contains(0)) {
            return withoutFirst(values, others, objective, margin);
        }
        if (objective == null) {
            return new Conclusion(
                    ArmVerdict.INCONCLUSIVE,
                    "The table shows the trade-off. Give --metric to rank the values, and --threshold to rule some out.",
                    null);
        }
        if (objective.repeats() < 2) {
            return NO_DATA;
        }
        Contrast contrast = objective.against(others.get(0), margin);
        if (!objective.covers(others) || !objective.covers(List.of(0))) {
            return new Conclusion(ArmVerdict.INCONCLUSIVE, missingValuesNote(objective), null);
        }
        String comparison = "%s against %s: %s %s".formatted(best, first, objective.name(), objective.text(contrast));
        return switch (contrast.verdict()) {
            case BETTER -> new Conclusion(ArmVerdict.BETTER, comparison + ".", best);
            case WORSE -> new Conclusion(ArmVerdict.WORSE, comparison + ".", first);
            case NO_DIFFERENCE ->
                new Conclusion(
                        ArmVerdict.NO_DIFFERENCE,
                        comparison + ", which is within " + Units.formatPercent(margin) + ".",
                        first);
            case INCONCLUSIVE -> {
                int repeats = contrast.repeatsToSettle();
                Duration needed = spent.multipliedBy(repeats).dividedBy(objective.repeats());
                String advice = repeats > maxRepeats
                        ? "no --budget would settle it. Give a longer --duration, or a wider --margin"
                        : "about --budget " + (needed.toMinutes() + 1) + "m would settle it";
                yield new Conclusion(
                        ArmVerdict.INCONCLUSIVE,
                        "%s. There is not enough data to say which is better, or that they are within %s: %s."
                                .formatted(comparison, Units.formatPercent(margin), advice),
                        first);
            }
        };
    }

    /** Any arm that is left is better than the first, and one is recommended if no other can be better than it. */
    private static Conclusion withoutFirst(
            List<String> values, List<Integer> ranked, @Nullable MetricSamples objective, double margin) {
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
        int pairs = ranked.size() * (ranked.size() - 1) / 2;
        boolean isSettled = objective.repeats() > 1
                && ranked.stream()
                        .skip(1)
                        .map(rival -> objective
                                .between(rival, ranked.get(0), margin, pairs)
                                .verdict())
                        .allMatch(verdict -> verdict == ArmVerdict.BETTER || verdict == ArmVerdict.NO_DIFFERENCE);
        String ending = isSettled
                ? "Of the values that are left, none is better than " + best + "."
                : "There is not enough data to rank the values that are left. Measure those alone.";
        return new Conclusion(ArmVerdict.BETTER, opening + ending, isSettled ? best : null);
    }

    private static String missingValuesNote(MetricSamples objective) {
        return "Some runs have no " + objective.name() + ". Rank by another --metric.";
    }

    void write(Setting<?> setting, ExperimentReport report) {
        Tone tone = switch (verdict) {
            case BETTER -> Tone.GOOD;
            case WORSE -> Tone.BAD;
            case NO_DIFFERENCE -> Tone.PLAIN;
            case INCONCLUSIVE -> Tone.WARNING;
        };
        report.conclude(tone, verdict.name().replace('_', ' '), sentence);
        report.json().put("verdict", verdict.name().toLowerCase(Locale.ROOT)).put("recommended", recommended);
        report.endWith(recommended == null ? "" : "-o " + setting + "=" + recommended);
    }
}
