package plaza.loadgen.report.compare;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.threshold.BotMetrics;
import plaza.loadgen.report.threshold.MetricPath;

/**
 * How much worse one figure may get. A change is a regression when it is beyond both allowances.
 *
 * @param share the allowance as a share of the base
 * @param amount the allowance in the figure's own unit
 * @param asked whether the user named the figure, in which case it must have been measured
 */
public record Tolerance(MetricPath path, double share, double amount, boolean asked) {
    private static final double NO_LIMIT = Double.POSITIVE_INFINITY;

    /** The amounts keep the noise in a figure near zero from counting. {@code docs/reports.md} lists these. */
    private static final List<Tolerance> DEFAULTS = List.of(
            usual("frame_latency.p50", 0.10, "1ms"),
            usual("frame_latency.p99", 0.25, "5ms"),
            usual("message_gap.p99", 0.25, "5ms"),
            usual("input_latency.p99", 0.25, "5ms"),
            usual("event_latency.p99", 0.25, "5ms"),
            usual("events_missed", 0.10, "0"),
            usual("join_time.p99", 0.50, "100ms"),
            usual("stall_run.p99", 0.25, "100ms"),
            usual("enter_backlog.p99", 0.25, "100ms"),
            usual("rebuild_time.p99", 0.25, "100ms"),
            usual("rebuilds_per_client_minute", 0.10, "0.01"),
            usual("divergences", 0, "0"),
            usual("clients.refused", 0, "0"),
            usual("frames_per_client_second", 0.05, "0"),
            usual("messages_per_client_second", 0.05, "0"),
            usual("bytes_per_client_second", 0.10, "0"),
            usual("server.tick_time.p99", 0.25, "1ms"),
            usual("server.cpu_us_per_frame", 0.20, "0"));

    /**
     * The default tolerances, each replaced by any of {@code asked} for the same figure, and then the rest of those. Nothing
     * says which way is worse for a custom metric, so it is shown with no limit unless it is asked for.
     */
    static List<Tolerance> defaultsAnd(List<Tolerance> asked, MetricSet metrics) {
        Map<String, Tolerance> byPath = new LinkedHashMap<>();
        Stream<Tolerance> measured = DEFAULTS.stream()
                .filter(usual -> MetricPath.find(usual.path.toString(), metrics).isPresent());
        Stream<Tolerance> custom =
                MetricPath.headlines(metrics.custom()).stream().map(path -> ofCustom(path, metrics.areOfPlaza()));
        Stream.concat(Stream.concat(measured, custom), asked.stream())
                .forEach(tolerance -> byPath.put(tolerance.path.toString(), tolerance));
        return List.copyOf(byPath.values());
    }

    /** Parses {@code METRIC=10%}, or an amount such as {@code METRIC=5ms}. */
    public static Tolerance parse(String text, MetricSet metrics) {
        try {
            int equals = text.lastIndexOf('=');
            if (equals <= 0) {
                throw new InputException(
                        "Write a metric and how much worse it may get, such as frame_latency.p99=10%.");
            }
            MetricPath path = MetricPath.parse(text.substring(0, equals), metrics);
            String allowance = text.substring(equals + 1).strip();
            // A bare number could mean an amount or a percentage; parsePercent refuses it, and takes zero.
            return allowance.endsWith("%") || Numbers.isDecimal(allowance) || path.unit() == Unit.NUMBER
                    ? new Tolerance(path, Units.parsePercent(allowance), 0, true)
                    : new Tolerance(path, 0, path.parseAmount(allowance), true);
        } catch (InputException mistake) {
            throw mistake.at("Tolerance " + PlainText.quoted(text));
        }
    }

    /** On another server, the times and timeouts of steps and bots are all that there is to stand for its latency. */
    private static Tolerance ofCustom(MetricPath path, boolean isPlaza) {
        if (!isPlaza && path.unit() == Unit.MILLISECONDS) {
            return new Tolerance(path, 0.25, path.parseAmount("5ms"), false);
        }
        return !isPlaza && path.toString().equals(BotMetrics.TIMEOUTS.key())
                ? new Tolerance(path, 0.10, 0, false)
                : new Tolerance(path, NO_LIMIT, NO_LIMIT, false);
    }

    private static Tolerance usual(String name, double share, String amount) {
        MetricPath path = MetricPath.parse(name);
        return new Tolerance(path, share, path.parseAmount(amount), false);
    }

    /** Whether a change of this size from {@code base}, in either direction, is within the tolerance. */
    boolean allows(double base, double change) {
        // In doubles, 110 is a hair more than 10% above 100.
        return Math.abs(change) <= Math.max(share * Math.abs(base), amount) * (1 + 1e-9);
    }

    boolean isOfEvents() {
        return Set.of("event_latency.p99", "events_missed").contains(path.toString());
    }

    boolean hasLimit() {
        return share != NO_LIMIT;
    }

    String describe() {
        String asShare = Amounts.format(share, Unit.SHARE);
        if (amount == 0) {
            return asShare;
        }
        return (share == 0 ? "" : asShare + ", ") + Amounts.format(amount, path.unit());
    }
}
