package plaza.loadgen.client;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import plaza.loadgen.spec.workload.CommandPlan;

/** Sends one command at a steady rate. One that falls due while the client cannot send is left out, as a player's would be. */
final class ScheduledCommand implements ScheduledAction {
    private final SyntheticClient bot;
    private final CommandPlan.Bound plan;
    private final RandomGenerator random;
    private final double[] values;
    private long dueNanos;

    /** Starts at the first time, on a grid through the scheduled connect, that has not passed. */
    ScheduledCommand(
            SyntheticClient bot, CommandPlan.Bound plan, RandomGenerator random, long joinNanos, long nowNanos) {
        this.bot = bot;
        this.plan = plan;
        this.random = random;
        values = new double[plan.arguments().size()];
        Arrays.setAll(
                values,
                i -> plan.arguments().get(i).first(plan.type().arguments().get(i), random));
        dueNanos = nowNanos
                + Math.floorMod(joinNanos + random.nextLong(plan.periodNanos()) - nowNanos, plan.periodNanos());
    }

    @Override
    public long dueNanos() {
        return dueNanos;
    }

    @Override
    public void run(long nowNanos) {
        bot.send(plan.type(), values, dueNanos, nowNanos);
        for (int i = 0; i < values.length; i++) {
            values[i] = plan.arguments()
                    .get(i)
                    .next(values[i], plan.type().arguments().get(i), random);
        }
        dueNanos += plan.periodNanos();
    }
}
