package plaza.loadgen.measure;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.options.Setting;
import plaza.engine.text.Units;
import plaza.loadgen.measure.stats.Contrast;
import plaza.loadgen.measure.stats.Finding;
import plaza.loadgen.report.view.Tone;

/** The best other arm against the first, and the value to use, if there are grounds for one. */
record Conclusion(
        Finding finding, String sentence, @Nullable String recommended) {
    static final Conclusion NO_DATA = new Conclusion(
            Finding.INCONCLUSIVE,
            "Not enough data: fewer than two repeats finished. Give a larger --budget, or fewer clients.",
            null);

    /**
     * Ranks the arms that the thresholds left.
     *
     * @param objective what to rank them by, if the user has said
     * @param spent the time that the repeats took, from which the budget for more of them follows
     * @param mostRepeats the most that any budget buys
     */
    static Conclusion rank(
            List<String> values,
            Set<Integer> ruledOut,
            @Nullable Figure objective,
            double margin,
            Duration spent,
            int mostRepeats) {
        List<Integer> others = IntStream.range(1, values.size())
                .filter(arm -> !ruledOut.contains(arm))
                .boxed()
                .sorted(Comparator.comparingDouble(arm -> objective == null ? 0 : objective.cost(arm)))
                .toList();
        String first = values.get(0);
        if (others.isEmpty()) {
            return ruledOut.contains(0)
                    ? new Conclusion(Finding.INCONCLUSIVE, "No value meets the thresholds.", null)
                    : new Conclusion(Finding.WORSE, "Only " + first + " meets the thresholds.", first);
        }
        String best = values.get(others.get(0));
        if (ruledOut.contains(0)) {
            return objective == null && others.size() > 1
                    ? new Conclusion(
                            Finding.BETTER,
                            first
                                    + " misses the thresholds, and several values meet them. Give --metric to rank those.",
                            null)
                    : new Conclusion(
                            Finding.BETTER,
                            first + " misses the thresholds. Of the values that meet them, " + best + " ranks first.",
                            best);
        }
        if (objective == null) {
            return new Conclusion(
                    Finding.INCONCLUSIVE,
                    "The table shows the trade-off. Give --metric to rank the values, and --threshold to rule some out.",
                    null);
        }
        if (objective.repeats() < 2) {
            return NO_DATA;
        }
        Contrast contrast = objective.against(others.get(0), margin);
        if (Double.isNaN(contrast.change().mean())) {
            return new Conclusion(
                    Finding.INCONCLUSIVE,
                    "Some runs have no " + objective.name() + ". Rank by another --metric.",
                    null);
        }
        String facts = "%s against %s: %s %s".formatted(best, first, objective.name(), objective.text(contrast));
        return switch (contrast.finding()) {
            case BETTER -> new Conclusion(Finding.BETTER, facts + ".", best);
            case WORSE -> new Conclusion(Finding.WORSE, facts + ".", first);
            case NO_DIFFERENCE ->
                new Conclusion(
                        Finding.NO_DIFFERENCE, facts + ", which is within " + Units.formatPercent(margin) + ".", first);
            case INCONCLUSIVE -> {
                int repeats = contrast.repeatsToSettle();
                Duration needed = spent.multipliedBy(repeats).dividedBy(objective.repeats());
                String advice = repeats > mostRepeats
                        ? "no --budget would settle it. Give a longer --duration, or a wider --margin"
                        : "about --budget " + (needed.toMinutes() + 1) + "m would settle it";
                yield new Conclusion(
                        Finding.INCONCLUSIVE,
                        "%s. Not enough data to call it, or to put it within %s: %s."
                                .formatted(facts, Units.formatPercent(margin), advice),
                        first);
            }
        };
    }

    void write(Setting<?> setting, Sheet sheet) {
        Tone tone = switch (finding) {
            case BETTER -> Tone.GOOD;
            case WORSE -> Tone.BAD;
            case NO_DIFFERENCE -> Tone.PLAIN;
            case INCONCLUSIVE -> Tone.WARNING;
        };
        sheet.conclude(tone, finding.name().replace('_', ' '), sentence);
        sheet.json().put("verdict", finding.name().toLowerCase(Locale.ROOT)).put("recommended", recommended);
        sheet.endWith(recommended == null ? "" : "-o " + setting + "=" + recommended);
    }
}
