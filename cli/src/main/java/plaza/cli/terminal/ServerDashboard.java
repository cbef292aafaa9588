package plaza.cli.terminal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.ServerHistogram;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tone;
import plaza.loadgen.report.render.terminal.Style;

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
    private ServerStats stats;
    private Duration uptime = Duration.ZERO;
    private String line = "";

    ServerDashboard(String url, ServerStats first, Style style) {
        this.url = PlainText.of(url);
        this.style = style;
        stats = first;
    }

    /** Takes the reading from this long after the first. */
    synchronized void add(ServerStats next, Duration sinceFirst) {
        double seconds = sinceFirst.minus(uptime).toNanos() / 1e9;
        Distribution ticks = samplesUpTo(next, ServerStats::tickTime);
        double framesPerSecond = growth(next, Stat.FRAMES_SENT) / seconds;
        double cores = (next.cpuSeconds().orElse(0) - stats.cpuSeconds().orElse(0)) / seconds;
        tickTime.add(ticks);
        tickLateness.add(samplesUpTo(next, ServerStats::tickLateness));
        frames.add(OptionalDouble.of(framesPerSecond));
        bytes.add(OptionalDouble.of(growth(next, Stat.BYTES_SENT) / seconds));
        commands.add(OptionalDouble.of(growth(next, Stat.COMMANDS_APPLIED) / seconds));
        cpu.add(OptionalDouble.of(cores));
        stats = next;
        uptime = sinceFirst;
        line = String.join(
                "  ",
                "up " + uptimeText(),
                Amounts.count(count(stats.sessions()), "session"),
                Amounts.format(framesPerSecond, Unit.NUMBER) + " frames/s",
                "tick_time.p99 " + ticks.percentileText(99),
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
                        label("world") + PlainText.of(String.valueOf(stats.world())) + ", "
                                + Amounts.count(count(stats.entities())) + " entities at " + count(stats.tickRateHz())
                                + " Hz",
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
        List<String> parts = new ArrayList<>(List.of(Amounts.count(count(stats.sessions())) + " open"));
        ProgressTables.mention(parts, count(stats.sessionsParked()), "parked");
        ProgressTables.mention(parts, count(stats.sessionsSlowed()), "slowed");
        ProgressTables.mention(parts, count(stats.sessionsDegraded()), "degraded");
        ProgressTables.mention(parts, count(stats.sessionsResumable()), "resumable");
        return String.join(", ", parts);
    }

    private String troubles() {
        long rebuilds = count(stats.count(Stat.REBUILDS_DRIFT))
                + count(stats.count(Stat.REBUILDS_STALE))
                + count(stats.count(Stat.REBUILDS_RESUME));
        return String.join(
                ", ",
                Amounts.count(count(stats.count(Stat.SESSIONS_JOINED)), "join"),
                Amounts.count(count(stats.count(Stat.SESSIONS_REFUSED)), "refusal"),
                Amounts.count(count(stats.count(Stat.STALLS)), "stall"),
                Amounts.count(rebuilds, "rebuild"),
                Amounts.count(count(stats.overruns()), "overrun"));
    }

    private Table pools() {
        Table table = new Table("pool", "used", "peak", "budget", "refusals");
        stats.pools()
                .forEach((name, pool) -> table.row(
                        count(pool.refusals()) > 0 ? Tone.BAD : Tone.PLAIN,
                        name,
                        Amounts.format(pool.usedBytes(), Unit.BYTES),
                        Amounts.format(pool.peakBytes(), Unit.BYTES),
                        Amounts.format(pool.budgetBytes(), Unit.BYTES),
                        Amounts.count(count(pool.refusals()))));
        return table;
    }

    private Distribution samplesUpTo(ServerStats next, Function<ServerStats, ServerHistogram> histogram) {
        return Distribution.of(Unit.MILLISECONDS, histogram.apply(next).since(histogram.apply(stats)), 0);
    }

    private double growth(ServerStats next, Stat counter) {
        return next.count(counter).orElse(0) - stats.count(counter).orElse(0);
    }

    /** The server is this process's own, so it gives every figure. */
    private static long count(OptionalDouble figure) {
        return (long) figure.orElse(0);
    }

    private String uptimeText() {
        return Units.formatDuration(Duration.ofSeconds(uptime.toSeconds()));
    }

    private String label(String name) {
        return style.paint(Tone.MUTED, "%-10s".formatted(name));
    }
}
