package plaza.loadgen.report.model;

/** The histograms that every run records. Times are recorded in microseconds. */
public enum Metric implements Keyed {
    FRAME_LATENCY("From a tick's scheduled time until its frame arrives."),
    INPUT_LATENCY("From a command's scheduled send until the frame that reflects it is applied."),
    RTT("From a PING to its PONG."),
    JOIN_TIME("From the scheduled connect until the view is whole and verified."),
    FREEZE("From when a playing client was due a fresh world until it had one, whatever held that up."),
    STALL_RUN("From the first tick denied to a session until its next real frame, or its close."),
    ENTER_BACKLOG("From the first frame that leaves enters owed to the first that leaves none."),
    ENTER_BACKLOG_DEPTH("Enters still owed, for each frame that owes any."),
    REBUILD_TIME("From a mirror being dropped or cleared until the view is whole and verified."),
    REBUILD_INTERVAL("From a client's join or previous rebuild to its next rebuild."),
    GENERATOR_LAG("From when the generator meant to act until it did.");

    private final String meaning;

    Metric(String meaning) {
        this.meaning = meaning;
    }

    /** One sentence on what a sample measures. */
    public String meaning() {
        return meaning;
    }

    /** The unit that reports give this metric in. */
    public Unit unit() {
        return this == ENTER_BACKLOG_DEPTH ? Unit.ENTITIES : Unit.MILLISECONDS;
    }

    /** Whether samples come from trouble alone, so that having none is good news and not missing data. */
    public boolean isIncident() {
        return switch (this) {
            case FREEZE, STALL_RUN, ENTER_BACKLOG, ENTER_BACKLOG_DEPTH, REBUILD_TIME, REBUILD_INTERVAL -> true;
            case FRAME_LATENCY, INPUT_LATENCY, RTT, JOIN_TIME, GENERATOR_LAG -> false;
        };
    }
}
