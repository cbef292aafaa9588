package plaza.loadgen.report.findings;

/** What a finding blames. Findings come in this order: what harms every client goes before what harms one cohort. */
public enum Cause {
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
    NONE
}
