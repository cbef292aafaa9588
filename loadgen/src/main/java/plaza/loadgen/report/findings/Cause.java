package plaza.loadgen.report.findings;

import java.util.EnumSet;
import plaza.loadgen.report.model.Keyed;

/** What a finding blames. Findings come in this order: what harms every client goes before what harms one cohort. */
public enum Cause implements Keyed {
    WORLD_THREW,
    GENERATOR_HELD_UP,
    SLOW_TICKS,
    BLOCKED_TICK,
    SERVER_PAUSED,
    FRAME_POOL,
    STATE_POOL,
    INGRESS_POOL,
    CAPPED_VIEWS,
    OBSERVER_LIMIT,
    FRAME_SIZE,
    COMMAND_RATE_LIMIT,
    COMMAND_RING,
    PING_RATE_LIMIT,
    NAIVE_RECOVERY,
    BANDWIDTH_CAP,
    LONG_ROUND_TRIP,
    PACKET_LOSS,
    JITTER,
    WEDGED_CLIENTS,
    PAUSED_CLIENTS,
    SLOW_READERS,
    CHURN,
    DRIFT,
    ENTER_BUDGET,
    /** The finding says what happened, and blames nothing. */
    NONE;

    /** Whether it is something that a server ran out of, and not the doing of the generator, a link or a cohort. */
    public boolean isOfServer() {
        return EnumSet.range(SLOW_TICKS, PING_RATE_LIMIT).contains(this) || this == WORLD_THREW || this == ENTER_BUDGET;
    }
}
