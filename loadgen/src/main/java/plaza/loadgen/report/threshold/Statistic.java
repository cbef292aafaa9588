package plaza.loadgen.report.threshold;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Unit;

/** One figure of a histogram: what follows the dot in {@code frame_latency.p99}. */
record Statistic(String name, boolean isCount, ToDoubleFunction<Distribution> of) {
    static final List<String> USUAL = List.of("count", "open", "min", "mean", "p50", "p90", "p99", "p99.9", "max");

    private static final Pattern PERCENTILE = Pattern.compile("p(\\d{1,9}(?:\\.\\d{1,9})?)");

    static Statistic parse(String name) {
        return switch (name) {
            case "count" -> new Statistic(name, true, histogram -> (double) histogram.count());
            case "open" -> new Statistic(name, true, histogram -> (double) histogram.open());
            case "min" -> new Statistic(name, false, Distribution::min);
            case "mean" -> new Statistic(name, false, Distribution::mean);
            case "max" -> new Statistic(name, false, Distribution::max);
            default -> percentile(name);
        };
    }

    private static Statistic percentile(String name) {
        Matcher matcher = PERCENTILE.matcher(name);
        if (!matcher.matches()) {
            throw Names.unknown("statistic", name, USUAL);
        }
        double percent = Double.parseDouble(matcher.group(1));
        if (percent > 100) {
            throw new InputException("There is no percentile " + name + ". Give p0 to p100, such as p99 or p99.9.");
        }
        return new Statistic("p" + Amounts.exact(percent), false, histogram -> histogram.percentile(percent));
    }

    Unit unit(Unit samples) {
        return isCount ? Unit.NUMBER : samples;
    }

    Reading read(Distribution histogram) {
        if (isCount) {
            return Reading.of(of.applyAsDouble(histogram));
        }
        return histogram.isEmpty() ? Reading.NO_DATA : new Reading.Value(of.applyAsDouble(histogram), histogram);
    }
}
