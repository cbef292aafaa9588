package plaza.loadgen.report.findings;

import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Pool;
import plaza.loadgen.report.model.ServerStats;

/** The limits under which a server sheds work. It counts each time that one is reached, so the count alone is proof. */
public enum ServerLimit {
    FRAME_POOL(Cause.FRAME_POOL, Pool.FRAME, "frames were skipped"),
    STATE_POOL(Cause.STATE_POOL, Pool.STATE, "every view was narrowed"),
    INGRESS_POOL(Cause.INGRESS_POOL, Pool.INGRESS, "clients were refused"),
    KNOWN_ENTITIES(Cause.CAPPED_VIEWS, "views_capped", "KnownEntitiesPerSession", "views were cut short"),
    OBSERVERS(Cause.OBSERVER_LIMIT, "observers_refused", "ObserversPerSession", "observers were refused"),
    FRAME_BYTES(
            Cause.FRAME_SIZE,
            "owed_slots_carried",
            "FrameBytes (at most half of FramePoolBudgetBytes)",
            "updates were left out of full frames"),
    COMMAND_RATE(
            Cause.COMMAND_RATE_LIMIT, "commands_rate_limited", "the world's command limit", "commands were dropped"),
    COMMAND_RING(Cause.COMMAND_RING, "commands_ring_full", "IngressRingBytes", "commands were dropped"),
    PING_RATE(Cause.PING_RATE_LIMIT, "pings_rate_limited", "PingHz", "pings went unanswered");

    private final Cause cause;
    private final String counterPath;
    private final String setting;
    private final String effect;

    ServerLimit(Cause cause, Pool pool, String effect) {
        this.cause = cause;
        this.counterPath = pool.path("refusals");
        this.setting = pool.option();
        this.effect = effect;
    }

    ServerLimit(Cause cause, String counter, String setting, String effect) {
        this.cause = cause;
        this.counterPath = "counters." + counter;
        this.setting = setting;
        this.effect = effect;
    }

    /** How often this limit was reached. */
    public long countOn(ServerStats server) {
        return (long) server.number(counterPath).orElse(0);
    }

    /** For a run in which it was reached. */
    public String warning() {
        return "The load was lighter than was asked for: " + effect + " because of " + setting + ".";
    }

    Finding findingOn(ServerStats server, String serverName) {
        return new Finding(
                cause,
                "On " + serverName + ", " + setting + " was reached " + Amounts.count(countOn(server), "time")
                        + ", and " + effect + ". Raise " + setting + ".");
    }
}
