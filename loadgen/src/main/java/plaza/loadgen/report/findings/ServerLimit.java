package plaza.loadgen.report.findings;

import java.util.OptionalDouble;
import java.util.function.Function;
import plaza.engine.internal.stats.Stat;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Pool;
import plaza.loadgen.report.model.ServerStats;

/** The limits under which a server sheds work. It counts each time that one is reached, so the count alone is proof. */
@SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
public enum ServerLimit {
    FRAME_POOL(Cause.FRAME_POOL, Pool.FRAME, "frames were skipped"),
    STATE_POOL(Cause.STATE_POOL, Pool.STATE, "every view was narrowed"),
    INGRESS_POOL(Cause.INGRESS_POOL, Pool.INGRESS, "clients were refused"),
    KNOWN_ENTITIES(Cause.CAPPED_VIEWS, Stat.VIEWS_CAPPED, "KnownEntitiesPerSession", "views were cut short"),
    OBSERVERS(Cause.OBSERVER_LIMIT, Stat.OBSERVERS_REFUSED, "ObserversPerSession", "observers were refused"),
    FRAME_BYTES(
            Cause.FRAME_SIZE,
            Stat.OWED_SLOTS_CARRIED,
            "FrameBytes (at most half of FramePoolBudgetBytes)",
            "updates were left out of full frames"),
    COMMAND_RATE(
            Cause.COMMAND_RATE_LIMIT, Stat.COMMANDS_RATE_LIMITED, "the world's command limit", "commands were dropped"),
    COMMAND_RING(Cause.COMMAND_RING, Stat.COMMANDS_RING_FULL, "IngressRingBytes", "commands were dropped"),
    PING_RATE(Cause.PING_RATE_LIMIT, Stat.PINGS_RATE_LIMITED, "PingHz", "pings went unanswered");

    private final Cause cause;
    private final Function<ServerStats, OptionalDouble> count;
    private final String setting;
    private final String effect;

    ServerLimit(Cause cause, Pool pool, String effect) {
        this.cause = cause;
        this.count = server -> server.pool(pool.key()).refusals();
        this.setting = pool.option();
        this.effect = effect;
    }

    ServerLimit(Cause cause, Stat counter, String setting, String effect) {
        this.cause = cause;
        this.count = server -> server.count(counter);
        this.setting = setting;
        this.effect = effect;
    }

    /** How often this limit was reached. */
    public long countOn(ServerStats server) {
        return (long) count.apply(server).orElse(0);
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
