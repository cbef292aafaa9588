package plaza.engine.internal.frame;

import plaza.engine.internal.interest.View;
import plaza.engine.internal.store.Holdings;
import plaza.engine.internal.wire.PreviousFrame;
import plaza.engine.rules.DeltaBaseline;
import plaza.engine.rules.FullCause;

/** What the server knows of one connection's mirror. */
public final class Replica {
    final View view;
    final DeltaBaseline baseline;
    final Holdings holdings;
    final EventQueue events;

    /** Whether the connection takes compact updates and distance tiers. */
    final boolean isCompact;

    final TierSchedule tierSchedule = new TierSchedule();
    /** Kept only where short headers are sent. */
    final PreviousFrame previousFrame = new PreviousFrame();

    /** See {@link #valuesTick}. */
    private long valuesTick;

    long nextSequence;
    FullCause epochCause = FullCause.JOIN;
    long valueDigestDueTick;
    /** When the waiting slots that are now senior were marked. */
    long seniorSinceTick;

    boolean hasOwedSlots;
    boolean isWalkingView;
    /** The cluster at which the next turn through the owed slots starts. */
    int nextOwedClusterId;

    public Replica(View view, Holdings holdings, EventQueue events, DeltaBaseline baseline, boolean isCompact) {
        this.isCompact = isCompact;
        this.holdings = holdings;
        this.events = events;
        this.view = view;
        this.baseline = baseline;
    }

    public DeltaBaseline baseline() {
        return baseline;
    }

    public boolean isCompact() {
        return isCompact;
    }

    /** For a {@link CacheWarmer}. */
    public long warm() {
        return baseline.digest()
                + baseline.plannedKeysAtMost()
                + view.departures().size()
                + view.visibility().warmKnown();
    }

    public long nextSequence() {
        return nextSequence;
    }

    /**
     * The tick of the newest frame that withheld nothing and that the client is known to hold. Updates are differences
     * from it. Each frame's stamp in the baseline is the tick that holding it would prove.
     */
    long valuesTick() {
        valuesTick = Math.max(valuesTick, baseline.baselineStamp());
        return valuesTick;
    }

    /** Lets go of the view. The next real frame rebuilds it. */
    public void park() {
        view.release();
        holdings.ignoreTransfers();
        baseline.reset(FullCause.RESUME);
    }
}
