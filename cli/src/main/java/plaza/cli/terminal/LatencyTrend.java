package plaza.cli.terminal;

import java.util.OptionalDouble;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.terminal.Style;

/** A histogram's percentiles over the last second, and its p99 over time. */
final class LatencyTrend {
    private final Trend p99;
    private OptionalDouble p50 = OptionalDouble.empty();
    private OptionalDouble max = OptionalDouble.empty();

    LatencyTrend(String name) {
        p99 = new Trend(name, Unit.MILLISECONDS);
    }

    static String heading(Style style) {
        return Trend.heading(style, "last second", "p50", "p99", "max", "p99 over time");
    }

    void add(Distribution latest) {
        p50 = latest.percentileIfAny(50);
        p99.add(latest.percentileIfAny(99));
        max = latest.percentileIfAny(100);
    }

    String row(Style style, int columns) {
        return p99.row(p50, max, style, columns);
    }
}
