package plaza.engine.internal.session;

import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.collections.LongRing;

/** One session's lag, its runs of denied frames, and the rate class and parking that follow from them. */
final class Pacer {
    private static final int FRAMES_TO_RESTORE = 200;
    private static final long NEVER = Long.MIN_VALUE / 2;

    private final SessionPolicy policy;
    private final TickTime now;
    /** The ticks of the frames that are newer than every ack. They are the last ones sent, so need no sequences. */
    private final LongRing unackedTicks = new LongRing();

    private long lastFrameTick = NEVER;
    private int rateClass;
    private int framesInARow;
    /** The start of this run of denials, as the policy counts it. Leaving the park starts that afresh. */
    private long runStartTick = NEVER;

    private long parkedTick = NEVER;

    private boolean isStalled;
    private long stallNumber;
    private long stallStartMicros;

    Pacer(SessionPolicy policy, TickTime now) {
        this.policy = policy;
        this.now = now;
    }

    /** Whether the rate class, or the park, allows a frame on this tick. */
    boolean isDue() {
        return ticksSinceFrame() >= (isParked() ? policy.tickRateHz() : 1 << rateClass);
    }

    long ticksSinceFrame() {
        return now.tick - lastFrameTick;
    }

    boolean hasUnacked() {
        return !unackedTicks.isEmpty();
    }

    boolean isLagging() {
        return hasUnacked() && now.tick - unackedTicks.get(0) > policy.lagBoundTicks();
    }

    /** Takes in an ack that leaves this many frames newer than it. */
    void acknowledge(long framesAfter) {
        unackedTicks.dropFirst((int) Math.max(0, unackedTicks.size() - framesAfter));
    }

    void deny(Counters counters) {
        if (!isStalled) {
            isStalled = true;
            stallNumber++;
            stallStartMicros = now.scheduledMicros;
            counters.add(Stat.STALLS);
        }
        if (runStartTick == NEVER) {
            runStartTick = now.tick;
        }
        framesInARow = 0;
        long fifths = 5 * runTicks() / policy.stallTicks();
        int earned = fifths >= 4 ? 2 : fifths >= 2 ? 1 : 0;
        if (earned > rateClass) {
            rateClass = earned;
            counters.add(Stat.RATE_DROPS);
        }
    }

    /** Notes a frame that ends no stall: a parked one, or an extra for a lagging session. */
    void sentSpare() {
        lastFrameTick = now.tick;
        if (!isParked()) {
            unackedTicks.add(now.tick);
        }
    }

    void sentReal(Counters counters) {
        sentSpare();
        isStalled = false;
        runStartTick = NEVER;
        if (rateClass > 0 && ++framesInARow == FRAMES_TO_RESTORE) {
            rateClass--;
            framesInARow = 0;
            counters.add(Stat.RATE_RESTORES);
        }
    }

    void park() {
        parkedTick = now.tick;
        runStartTick = NEVER;
        lastFrameTick = NEVER;
        unackedTicks.clear();
    }

    void unpark() {
        parkedTick = NEVER;
        lastFrameTick = NEVER;
        rateClass = 0;
    }

    boolean isParked() {
        return parkedTick != NEVER;
    }

    boolean isParkedTooLong() {
        return isParked() && now.tick - parkedTick >= policy.parkedTicks();
    }

    int rateClass() {
        return rateClass;
    }

    /** How long this run of denials has lasted, or -1 outside one. */
    long runTicks() {
        return runStartTick == NEVER ? -1 : now.tick - runStartTick;
    }

    boolean isStalled() {
        return isStalled;
    }

    long stallNumber() {
        return stallNumber;
    }

    /** The length so far of the stall that the session is in, or 0. */
    long stallMicros() {
        return isStalled ? now.scheduledMicros - stallStartMicros : 0;
    }
}
