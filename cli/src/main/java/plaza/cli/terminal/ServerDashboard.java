package plaza.cli.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tone;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.run.ServerFigures;

/** A server as it runs, from the differences between readings of its statistics. */
final class ServerDashboard implements Dashboard {
    private final String url;
    private final Style style;
    private final LatencyTrend tickTime = new LatencyTrend("tick_time");
    private final LatencyTrend tickLateness = new LatencyTrend("tick_lateness");
    private final Trend frames = new Trend("frames", Unit.NUMBER);
    private final Trend bytes = new Trend("bytes", Unit.BYTES);
    private final Trend commands = new Trend("commands", Unit.NUMBER);
    private final Trend cpu = new Trend("cpu seconds", Unit.NUMBER);
    private JsonNode stats;
    private Duration uptime = Duration.ZERO;
    private String line = "";

    ServerDashboard(String url, JsonNode first, Style style) {
        this.url = PlainText.of(url);
        this.style = style;
        stats = first;
    }

    /** Takes the reading from this long after the first. */
    synchronized void add(JsonNode next, Duration sinceFirst) {
        double seconds = sinceFirst.minus(uptime).toNanos() / 1e9;
        Distribution ticks = samplesUpTo(next, "tick_time");
        double framesPerSecond = growth(next, "/counters/frames_sent") / seconds;
        double cores = growth(next, "/cpu_seconds") / seconds;
        tickTime.add(ticks);
        tickLateness.add(samplesUpTo(next, "tick_lateness"));
        frames.add(OptionalDouble.of(framesPerSecond));
        bytes.add(OptionalDouble.of(growth(next, "/counters/bytes_sent") / seconds));
        commands.add(OptionalDouble.of(growth(next, "/counters/commands_applied") / seconds));
        cpu.add(OptionalDouble.of(cores));
        stats = next;
        uptime = sinceFirst;
        line = String.join(
                "  ",
                "up " + uptimeText(),
                Amounts.count(count("/sessions"), "session"),
                Amounts.format(framesPerSecond, Unit.NUMBER) + " frames/s",
                "tick_time.p99 " + Amounts.format(LatencyTrend.percentile(ticks, 99), Unit.MILLISECONDS),
                Amounts.format(cores, Unit.NUMBER) + " cores");
    }

    /** The time since the previous reading, in one plain line. */
    synchronized String line() {
        return line;
    }

    @Override
    public synchronized List<List<String>> blocks(int columns) {
        return List.of(
                List.of(
                        style.bold("plaza serve") + "  " + url + "  up " + uptimeText()
                                + style.paint(Tone.MUTED, "  Ctrl-C stops"),
                        label("world") + PlainText.of(stats.path("world").asText()) + ", "
                                + Amounts.count(count("/entities")) + " entities at " + count("/tick_rate_hz") + " Hz",
                        label("sessions") + sessions(),
                        label("so far") + troubles()),
                List.of(LatencyTrend.heading(style), tickTime.row(style, columns), tickLateness.row(style, columns)),
                List.of(
                        Trend.heading(style, "per second", "now", "mean", "peak", ""),
                        frames.row(style, columns),
                        bytes.row(style, columns),
                        commands.row(style, columns),
                        cpu.row(style, columns)),
                Layout.linesOf(pools(), style));
    }

    private String sessions() {
        List<String> parts = new ArrayList<>(List.of(Amounts.count(count("/sessions")) + " open"));
        for (String state : List.of("parked", "slowed", "degraded", "resumable")) {
            if (count("/sessions_" + state) > 0) {
                parts.add(Amounts.count(count("/sessions_" + state)) + " " + state);
            }
        }
        return String.join(", ", parts);
    }

    private String troubles() {
        long rebuilds = count("/counters/rebuilds_drift")
                + count("/counters/rebuilds_stale")
                + count("/counters/rebuilds_resume");
        return String.join(
                ", ",
                Amounts.count(count("/counters/sessions_joined"), "join"),
                Amounts.count(count("/counters/sessions_refused"), "refusal"),
                Amounts.count(count("/counters/stalls"), "stall"),
                Amounts.count(rebuilds, "rebuild"),
                Amounts.count(count("/overruns"), "overrun"));
    }

    private Table pools() {
        Table table = new Table("pool", "used", "peak", "budget", "refusals");
        stats.path("pools").properties().forEach(entry -> {
            JsonNode pool = entry.getValue();
            table.row(
                    pool.path("refusals").asLong() > 0 ? Tone.BAD : Tone.PLAIN,
                    entry.getKey(),
                    Amounts.format(pool.path("used_bytes").asDouble(), Unit.BYTES),
                    Amounts.format(pool.path("peak_bytes").asDouble(), Unit.BYTES),
                    Amounts.format(pool.path("budget_bytes").asDouble(), Unit.BYTES),
                    Amounts.count(pool.path("refusals").asLong()));
        });
        return table;
    }

    private Distribution samplesUpTo(JsonNode next, String name) {
        return Distribution.of(Unit.MILLISECONDS, ServerFigures.samplesBetween(stats, next, name), 0);
    }

    private double growth(JsonNode next, String pointer) {
        return next.at(pointer).asDouble() - stats.at(pointer).asDouble();
    }

    private long count(String pointer) {
        return stats.at(pointer).asLong();
    }

    private String uptimeText() {
        return Units.formatDuration(Duration.ofSeconds(uptime.toSeconds()));
    }

    private String label(String name) {
        return style.paint(Tone.MUTED, name + " ".repeat("sessions  ".length() - name.length()));
    }
}
