package plaza.loadgen.report.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import plaza.engine.text.InputException;

/** A histogram. Times are recorded in microseconds. A new built-in one needs a constant here and a row in docs/metrics.md. */
public final class Metric extends Instrument {
    private static final List<Metric> BUILT_IN = new ArrayList<>();

    public static final Metric FRAME_LATENCY =
            time("frame_latency", "From a tick's scheduled time until its frame arrives.", Trait.OVER_TIME);
    public static final Metric INPUT_LATENCY = time(
            "input_latency",
            "From a command's scheduled send until the frame that reflects it is applied.",
            Trait.OVER_TIME);
    public static final Metric EVENT_LATENCY = time(
            "event_latency",
            "From the scheduled time of an event's tick until the client plays the event.",
            Trait.OVER_TIME);
    public static final Metric RTT = time("rtt", "From a PING to its PONG.", Trait.OVER_TIME);
    public static final Metric MESSAGE_GAP =
            time("message_gap", "From one message to the next, on one connection.", Trait.OVER_TIME);
    public static final Metric JOIN_TIME =
            time("join_time", "From the scheduled connect until the client has all that it joined for.");
    public static final Metric FREEZE = time(
            "freeze",
            "From when a playing client was due a fresh world until it had one, whatever held that up.",
            Trait.INCIDENT,
            Trait.SPANNED,
            Trait.OVER_TIME);
    public static final Metric STALL_RUN = time(
            "stall_run",
            "From the first tick denied to a session until its next real frame, or its close.",
            Trait.INCIDENT,
            Trait.SPANNED,
            Trait.OVER_TIME);
    public static final Metric ENTER_BACKLOG = time(
            "enter_backlog",
            "From the first frame that leaves enters owed to the first that leaves none.",
            Trait.INCIDENT,
            Trait.SPANNED);
    public static final Metric ENTER_BACKLOG_DEPTH = declare(
            "enter_backlog_depth", Unit.ENTITIES, "Enters still owed, for each frame that owes any.", Trait.INCIDENT);
    public static final Metric REBUILD_TIME = time(
            "rebuild_time",
            "From a mirror being dropped or cleared until the view is whole and verified.",
            Trait.INCIDENT);
    public static final Metric REBUILD_INTERVAL =
            time("rebuild_interval", "From a client's join or previous rebuild to its next rebuild.", Trait.INCIDENT);
    public static final Metric FAR_STALENESS = time(
            "far_staleness",
            "How much older far entities were than near ones, at the end of each span of frames that withheld them.",
            Trait.ONLY_IF_SAMPLED);
    public static final Metric GENERATOR_LAG =
            time("generator_lag", "From when the generator meant to act until it did.", Trait.OVER_TIME);

    private final String meaning;

    private Metric(int slot, String name, Unit unit, String meaning, Trait... traits) {
        super(slot, name, unit, traits);
        this.meaning = meaning;
    }

    /** The built-in histogram of this name, or else a new one. Throws an {@link InputException} if there can be none. */
    public static Metric named(String name, Unit unit) {
        Metric metric = BUILT_IN.stream()
                .filter(known -> known.name().equals(name))
                .findAny()
                .orElseGet(() -> new Metric(NOT_BUILT_IN, name, unit, "", Trait.OVER_TIME));
        metric.requireUnit(unit);
        return metric;
    }

    public static List<Metric> builtIn() {
        return Collections.unmodifiableList(BUILT_IN);
    }

    /** One sentence on what a sample measures, if the histogram is built in. */
    public String meaning() {
        return meaning;
    }

    void requireUnit(Unit given) {
        if (given != unit()) {
            throw new InputException(
                    "The histogram " + name() + " cannot be in both " + unit().key() + " and " + given.key() + ".");
        }
    }

    private static Metric time(String name, String meaning, Trait... traits) {
        return declare(name, Unit.MILLISECONDS, meaning, traits);
    }

    private static Metric declare(String name, Unit unit, String meaning, Trait... traits) {
        Metric metric = new Metric(BUILT_IN.size(), name, unit, meaning, traits);
        BUILT_IN.add(metric);
        return metric;
    }
}
