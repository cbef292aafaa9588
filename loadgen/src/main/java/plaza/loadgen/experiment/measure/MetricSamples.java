package plaza.loadgen.experiment.measure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Mean;
import plaza.loadgen.experiment.measure.stats.Contrast;
import plaza.loadgen.report.json.Json;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Unit;

/**
 * One metric's value for every arm in every repeat.
 *
 * @param samples by arm and then by repeat. A value that was not measured is NaN.
 * @param alpha the chance of a miss, which the comparisons share equally (Bonferroni)
 */
@SuppressWarnings("ArrayRecordComponent") // These are never compared, and the statistics take arrays.
record MetricSamples(String name, Unit unit, boolean moreIsBetter, double[][] samples, double alpha) {
    /** Reads each arm's value from each repeat. */
    static <R> double[][] read(int arms, List<R> repeats, ToDoubleBiFunction<R, Integer> valueOf) {
        return IntStream.range(0, arms)
                .mapToObj(arm -> repeats.stream()
                        .mapToDouble(repeat -> valueOf.applyAsDouble(repeat, arm))
                        .toArray())
                .toArray(double[][]::new);
    }

    double mean(int arm) {
        return Mean.of(samples[arm]).getAsDouble();
    }

    int repeats() {
        return samples[0].length;
    }

    /** Lower for the better arm. */
    double cost(int arm) {
        return Double.isNaN(mean(arm)) ? Double.POSITIVE_INFINITY : moreIsBetter ? -mean(arm) : mean(arm);
    }

    Contrast against(int arm, double margin) {
        return between(0, arm, margin, samples.length - 1);
    }

    Contrast between(int base, int arm, double margin, int comparisons) {
        return Contrast.of(samples[base], samples[arm], margin, alpha / comparisons, moreIsBetter);
    }

    /** Whether this arm had the same value as the first in every repeat. */
    boolean tiesWithFirst(int arm) {
        return Arrays.equals(samples[0], samples[arm]);
    }

    /** Whether every repeat of these arms has it. */
    boolean covers(List<Integer> arms) {
        return arms.stream().noneMatch(arm -> Double.isNaN(mean(arm)));
    }

    String meanText(int arm) {
        return Double.isFinite(mean(arm)) ? Amounts.format(mean(arm), unit) : "-";
    }

    /** Such as {@code x0.912 (0.88 to 0.945)}. */
    String text(Contrast contrast) {
        List<String> parts = Arrays.stream(contrast.figures())
                .mapToObj(value ->
                        Double.isFinite(value) ? Amounts.format(value, contrast.isRatio() ? Unit.NUMBER : unit) : "?")
                .toList();
        String sign = contrast.isRatio() ? "x" : contrast.change().mean() > 0 ? "+" : "";
        return sign + parts.get(0) + (repeats() < 2 ? "" : " (" + parts.get(1) + " to " + parts.get(2) + ")");
    }

    /** Such as {@code at most 5.3% apart}, rounded up. */
    String boundText(Contrast contrast) {
        double bound = contrast.atMostApart();
        return "at most "
                + (contrast.isRatio()
                        ? Amounts.format(Math.ceil(bound * 1000) / 1000, Unit.SHARE)
                        : Amounts.format(bound, unit))
                + " apart";
    }

    /** Adds an arm's mean to its row, and how it compares with the first arm's. */
    void write(int arm, double margin, ObjectNode row) {
        Json.put(row, name, OptionalDouble.of(mean(arm)));
        if (arm > 0 && repeats() > 0) {
            Contrast contrast = against(arm, margin);
            String key = name + (contrast.isRatio() ? "_ratio" : "_difference");
            Json.put(row, key, OptionalDouble.of(contrast.figures()[0]));
            Json.put(row, key + "_low", OptionalDouble.of(contrast.figures()[1]));
            Json.put(row, key + "_high", OptionalDouble.of(contrast.figures()[2]));
            Json.put(row, name + "_at_most_apart", OptionalDouble.of(contrast.atMostApart()));
        }
    }
}
