package plaza.loadgen.report.render.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.json.Json;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Keyed;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Unit;

/** A line chart, which the page's script draws. */
public final class Chart {
    /** Points on a percentile curve for each nine: 90%, 99%, 99.9%. */
    private static final int POINTS_PER_NINE = 20;

    private static final int MIN_NINES = 2;
    private static final int MAX_NINES = 5;

    private final String title;
    private final String caption;
    private final Plot plot;
    private boolean hasValues;
    private boolean hasShape;

    /** What the page's script is given. */
    private record Plot(List<Line> lines, Axis x, Axis y) {}

    private record Line(String label, Stroke stroke, List<Double> x, List<OptionalDouble> y) {}

    /** How an axis spreads and labels its values. */
    public enum Scale implements Keyed {
        LINEAR,
        /** For values above zero. */
        LOG,
        /** The number of nines: 1 is the 90th percentile and 2 the 99th. */
        PERCENTILE,
        /** Milliseconds since the run's start. A page's charts over time zoom together. */
        TIME
    }

    public enum Stroke implements Keyed {
        SOLID,
        /** With a dot on each point. */
        DOTTED,
        /** Each value holds from the point before until its own, so the first point only says where the line starts. */
        STEPS,
        /** The same, filled, and with nothing where it is zero. */
        BARS
    }

    /** One axis; {@code label} follows a value of it that the reader points at. */
    public record Axis(String label, Unit unit, Scale scale) {
        public static Axis of(String label, Unit unit) {
            return new Axis(label, unit, Scale.LINEAR);
        }
    }

    public Chart(String title, String caption, Axis x, Axis y) {
        this.title = title;
        this.caption = caption;
        this.plot = new Plot(new ArrayList<>(), x, y);
    }

    /** The percentile curves of histograms of one metric, by their labels. Those without samples are left out. */
    public static Chart percentiles(Metric metric, Map<String, Distribution> histograms) {
        return percentiles(metric.key(), metric.meaning(), metric.unit(), histograms);
    }

    static Chart percentiles(String title, String caption, Unit unit, Map<String, Distribution> histograms) {
        Chart chart = new Chart(title, caption, new Axis("", Unit.NUMBER, Scale.PERCENTILE), Axis.of("", unit));
        histograms.forEach((label, histogram) -> {
            // A curve ends at the last nine that its samples can resolve, but always reaches p99.
            int nines =
                    Math.min(MAX_NINES, Math.max(MIN_NINES, (int) Math.ceil(Math.log10((double) histogram.count()))));
            double[] x = IntStream.rangeClosed(0, nines * POINTS_PER_NINE)
                    .mapToDouble(point -> (double) point / POINTS_PER_NINE)
                    .toArray();
            double[] y = Arrays.stream(x)
                    .map(at -> histogram.isEmpty() ? Double.NaN : histogram.percentile(100 - 100 / Math.pow(10, at)))
                    .toArray();
            chart.line(label, Stroke.SOLID, x, y);
        });
        return chart;
    }

    /**
     * Adds a line through points in rising order of {@code x}. A {@code y} that is not a number is a gap. A line that is
     * all gaps, or bars that are all zero, is not drawn but takes its colour, so that a cohort has the same one in every
     * chart.
     */
    public Chart line(String label, Stroke stroke, double[] x, double[] y) {
        double[] values = Arrays.stream(y).filter(Double::isFinite).toArray();
        boolean isZero = Arrays.stream(values).allMatch(value -> value == 0);
        hasValues |= values.length > 0;
        hasShape |= !isZero;
        int points = values.length == 0 || (stroke == Stroke.BARS && isZero) ? 0 : y.length;
        plot.lines()
                .add(new Line(
                        PlainText.of(label),
                        stroke,
                        Arrays.stream(x, 0, points).boxed().toList(),
                        Arrays.stream(y, 0, points).mapToObj(OptionalDouble::of).toList()));
        return this;
    }

    String title() {
        return title;
    }

    /** Whether it has anything but zeros to draw. */
    boolean hasShape() {
        return hasShape;
    }

    boolean isZeroThroughout() {
        return hasValues && !hasShape;
    }

    Map<String, Object> model() {
        return Map.of(
                "title", title, "caption", caption, "data", Json.tree(plot).toString());
    }
}
