package plaza.engine.internal.frame;

import plaza.engine.internal.interest.DistanceTiers;

/** Says which distance tiers are due in one connection's next frame. */
final class TierSchedule {
    static final double EVERYTHING = Double.POSITIVE_INFINITY;

    private static final int MIDDLE_PERIOD_TICKS = 2;
    private static final int FAR_PERIOD_TICKS = 4;

    private long middleSentTick;
    private long farSentTick;

    /** The distance within which updates are due. */
    double dueMetres(DistanceTiers tiers, long tick) {
        if (tick - farSentTick >= FAR_PERIOD_TICKS) {
            return EVERYTHING;
        }
        return tick - middleSentTick >= MIDDLE_PERIOD_TICKS ? tiers.farMetres() : tiers.nearMetres();
    }

    /** Notes a frame that has all the updates within a distance. */
    void sent(DistanceTiers tiers, long tick, double metres) {
        middleSentTick = metres >= tiers.farMetres() ? tick : middleSentTick;
        farSentTick = metres == EVERYTHING ? tick : farSentTick;
    }
}
