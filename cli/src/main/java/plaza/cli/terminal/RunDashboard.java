package plaza.cli.terminal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tone;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.Progress;

/** A run as it goes: progress, clients, percentiles, rates, cohorts and thresholds. */
final class RunDashboard implements Dashboard {
    /** A simulation can report thousands of times a second, and nobody reads tables that fast. */
    private static final long TABLE_GAP_NANOS = 250_000_000;

    private static final int WIDEST_BAR = 60;
    /** Enough for "100%  59m59s of 59m59s, 59m59s left", so that the bar keeps its length. */
    private static final int TIMES_COLUMNS = 37;

    private final String title;
    private final List<Threshold> thresholds;
    private final Style style;
    private final LongSupplier clockNanos;
    private final Map<Metric, LatencyTrend> latencies = new TreeMap<>(Instrument.ORDER);
    private final Map<Counter, Trend> rates = new TreeMap<>(Instrument.ORDER);

    private Duration elapsed = Duration.ZERO;
    private Duration planned = Duration.ZERO;
    private Duration left = Duration.ZERO;
    private Duration firstElapsed = Duration.ZERO;
    private long firstNanos;
    private String clients = "";
    private List<Table> tables = List.of();
    private long tablesNanos;

    RunDashboard(String title, List<Threshold> thresholds, Style style, LongSupplier clockNanos) {
        this.title = PlainText.of(title);
        this.thresholds = thresholds;
        this.style = style;
        this.clockNanos = clockNanos;
    }

    /** Copies what it shows, since the figures last only for the call. */
    synchronized void add(Progress progress) {
        if (progress.sinceLast().isZero()) {
            return;
        }
        long nowNanos = clockNanos.getAsLong();
        boolean isFirst = tables.isEmpty() || progress.elapsed().compareTo(elapsed) < 0;
        elapsed = progress.elapsed();
        planned = progress.planned();
        if (isFirst) {
            firstElapsed = elapsed;
            firstNanos = nowNanos;
        }
        // A simulated second does not take a second, so the time left comes from the pace so far.
        long sinceFirstNanos = elapsed.minus(firstElapsed).toNanos();
        double pace = sinceFirstNanos > 0 ? (double) (nowNanos - firstNanos) / sinceFirstNanos : 1;
        left = Duration.ofSeconds(Math.max(0, Math.round(planned.minus(elapsed).toMillis() * pace / 1000)));

        clients = ProgressTables.clients(progress);
        addTrends(progress.latest(), progress.sinceLast().toNanos() / 1e9);
        if (isFirst || nowNanos - tablesNanos >= TABLE_GAP_NANOS) {
            tablesNanos = nowNanos;
            tables = List.of(
                    ProgressTables.cohorts(progress.cohorts()), ProgressTables.thresholds(thresholds, progress));
        }
    }

    @Override
    public synchronized List<List<String>> blocks(int columns) {
        if (tables.isEmpty()) {
            return List.of(List.of(style.bold(title) + style.paint(Tone.MUTED, "  starting")));
        }
        List<String> percentiles = new ArrayList<>(List.of(LatencyTrend.heading(style)));
        latencies.values().forEach(trend -> percentiles.add(trend.row(style, columns)));
        List<List<String>> blocks = new ArrayList<>();
        blocks.add(List.of(headline(columns), style.paint(Tone.MUTED, "clients  ") + clients));
        blocks.add(percentiles);
        List<String> perSecond =
                new ArrayList<>(List.of(Trend.heading(style, "per second", "now", "mean", "peak", "")));
        rates.values().forEach(trend -> perSecond.add(trend.row(style, columns)));
        blocks.add(perSecond);
        tables.forEach(table -> blocks.add(Layout.linesOf(table, style)));
        return blocks;
    }

    private void addTrends(Figures latest, double seconds) {
        Stream.of(latest.deliveryTime(), Metric.INPUT_LATENCY, Metric.EVENT_LATENCY, Metric.RTT, Metric.GENERATOR_LAG)
                .filter(metric ->
                        metric.equals(Metric.EVENT_LATENCY) ? latest.count(Counter.EVENTS) > 0 : latest.has(metric))
                .forEach(metric -> latencies.computeIfAbsent(metric, key -> new LatencyTrend(key.key())));
        latencies.forEach((metric, trend) -> trend.add(latest.histogram(metric)));
        Stream.of(latest.deliveries(), Counter.BYTES)
                .forEach(counter -> rates.computeIfAbsent(counter, key -> new Trend(key.key(), key.unit()))
                        .add(OptionalDouble.of(latest.count(counter) / seconds)));
    }

    private String headline(int columns) {
        String soFar = Units.formatDuration(Duration.ofSeconds(elapsed.toSeconds()));
        if (planned.isZero()) {
            return style.bold(title) + "  " + soFar + style.paint(Tone.MUTED, "  Ctrl-C stops");
        }
        double share = Math.min(1, (double) elapsed.toNanos() / planned.toNanos());
        int length = Math.max(0, Math.min(WIDEST_BAR, columns - title.length() - TIMES_COLUMNS - 2));
        int done = (int) Math.round(share * length);
        return style.bold(title) + "  " + style.accent((style.unicode() ? "━" : "#").repeat(done))
                + style.paint(Tone.MUTED, (style.unicode() ? "─" : "-").repeat(length - done))
                + "  " + (int) (share * 100) + "%  " + soFar + " of "
                + Units.formatDuration(
                        Duration.ofSeconds(planned.plusMillis(500).toSeconds())) + ", "
                + Units.formatDuration(left) + " left";
    }
}
