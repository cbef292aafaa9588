package plaza.loadgen.client;

import java.util.random.RandomGenerator;
import plaza.loadgen.spec.workload.FaultSchedule;

/** Gets a bot into one trouble, and out of it again. */
final class ScheduledFault implements ScheduledAction {
    /** Troubles at a drawn time leave the client this long to join, and one that comes once falls within as long again. */
    private static final long SETTLING_NANOS = 1_000_000_000;

    private final SyntheticClient bot;
    private final FaultSchedule habit;
    private final RandomGenerator random;
    private long startNanos;
    private boolean isInTrouble;
    private int episodes;

    /** Starts no sooner than now, which is when the bot was welcomed. */
    ScheduledFault(SyntheticClient bot, FaultSchedule habit, RandomGenerator random, long joinNanos, long nowNanos) {
        this.bot = bot;
        this.habit = habit;
        this.random = random;
        long spread = habit.every() == null ? SETTLING_NANOS : habit.every().toNanos();
        startNanos = Math.max(
                nowNanos,
                joinNanos
                        + (habit.after() != null ? habit.after().toNanos() : SETTLING_NANOS + random.nextLong(spread)));
    }

    @Override
    public long dueNanos() {
        return isInTrouble ? startNanos + habit.length().toNanos() : startNanos;
    }

    @Override
    public void run(long nowNanos) {
        isInTrouble = !isInTrouble;
        switch (habit.kind()) {
            case PAUSE -> bot.setPaused(isInTrouble, nowNanos);
            case SLOW -> bot.readAt(isInTrouble ? habit.readShare() : 1);
            case WEDGE -> bot.readAt(0);
            case CHURN -> bot.hangUp(nowNanos);
            case DRIFT -> bot.corrupt(random.nextLong(), episodes++ % 2 == 1, nowNanos);
        }
        isInTrouble &= habit.kind() == FaultSchedule.Kind.PAUSE || habit.kind() == FaultSchedule.Kind.SLOW;
        if (!isInTrouble) {
            startNanos = habit.every() == null
                    ? Long.MAX_VALUE
                    : startNanos + habit.every().toNanos();
        }
    }
}
