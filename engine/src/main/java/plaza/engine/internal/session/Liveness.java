package plaza.engine.internal.session;

/** Whether a client is there at all: when it was last heard, and which probes it has answered. A probe's id is its tick. */
final class Liveness {
    /** A healthy client's ping may fall this many ticks late without drawing a probe, which costs a write. */
    private static final int GRACE_TICKS = 2;

    private final SessionPolicy policy;
    private final TickTime now;
    private final boolean isReliable;
    private long heardTick;
    private long probedTick = Long.MIN_VALUE / 2;
    private long answeredTick;

    Liveness(SessionPolicy policy, TickTime now, boolean isReliable) {
        this.policy = policy;
        this.now = now;
        this.isReliable = isReliable;
        this.heardTick = now.tick;
    }

    void heard(long probeReply) {
        heardTick = now.tick;
        if (probeReply > answeredTick && probeReply <= probedTick) {
            answeredTick = probeReply;
        }
    }

    boolean isSilent() {
        return now.tick - heardTick >= policy.silenceTicks();
    }

    /** Whether the client has answered a probe that was sent during a run of denials of this length. */
    boolean isLinkClear(long runTicks) {
        return answeredTick >= now.tick - runTicks;
    }

    /** Says whether to probe now, and if so counts on it. */
    boolean takeProbe(long runTicks, boolean isWantedAnyway) {
        long silentTicks = now.tick - heardTick;
        boolean isPaced = now.tick - probedTick >= Math.min(policy.pingTicks(), policy.stallTicks() / 4);
        boolean isInDoubt = runTicks >= GRACE_TICKS && !isLinkClear(runTicks);
        boolean isDue = isWantedAnyway
                || (isPaced && (isInDoubt || silentTicks > policy.pingTicks() + GRACE_TICKS))
                || (!isReliable && silentTicks > policy.pingTicks());
        if (isDue) {
            probedTick = now.tick;
        }
        return isDue;
    }
}
