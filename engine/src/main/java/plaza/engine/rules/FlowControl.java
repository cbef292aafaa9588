package plaza.engine.rules;

/**
 * Slows a silent subscriber to keepalives. It is for users of {@link SetBaseline}; the server has a lag bound and
 * parking instead. Times are in any one unit.
 */
public final class FlowControl {
    private final long stalledAfter;
    private final long keepaliveEvery;
    private boolean hasStarted;
    private long heardAt;
    private long keepaliveAt;

    /** Makes flow control that calls a subscriber stalled after strictly more silence than {@code stalledAfter}. */
    public FlowControl(long stalledAfter, long keepaliveEvery) {
        if (keepaliveEvery < 1) {
            throw new IllegalArgumentException("keepaliveEvery must be at least 1, not " + keepaliveEvery);
        }
        this.stalledAfter = stalledAfter;
        this.keepaliveEvery = keepaliveEvery;
    }

    /** Whether the subscriber has been silent too long. */
    public boolean isStalled(long now) {
        return hasStarted && now - heardAt > stalledAfter;
    }

    boolean shouldSend(long now) {
        if (!hasStarted) {
            heard(now);
        }
        if (!isStalled(now)) {
            return true;
        }
        boolean isDue = now - keepaliveAt >= keepaliveEvery;
        if (isDue) {
            keepaliveAt = now;
        }
        return isDue;
    }

    void heard(long now) {
        hasStarted = true;
        heardAt = now;
    }

    void reset() {
        hasStarted = false;
        keepaliveAt = 0;
    }
}
