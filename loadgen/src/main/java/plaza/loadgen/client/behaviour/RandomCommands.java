package plaza.loadgen.client.behaviour;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.loadgen.spec.workload.CommandPlan;

/**
 * Sends each of a cohort's commands at its steady rate, with random arguments. One that falls due while the client
 * cannot send is left out, as a player's would be.
 */
public final class RandomCommands implements Behaviour {
    private final CommandSender sender;
    private final Function<Schema, List<CommandPlan.Bound>> plans;
    private final SplittableRandom clientRandom;
    private final List<Series> series = new ArrayList<>(1);

    /** Takes the way to the cohort's commands, which are known only once the server has declared its schema. */
    public RandomCommands(
            CommandSender sender, Function<Schema, List<CommandPlan.Bound>> plans, SplittableRandom random) {
        this.sender = sender;
        this.plans = plans;
        clientRandom = random;
    }

    @Override
    public void onJoined(long joinNanos, long nowNanos) {
        for (CommandPlan.Bound plan : plans.apply(sender.protocol().schema())) {
            series.add(new Series(plan, joinNanos, nowNanos));
        }
    }

    @Override
    public void onLeft(long nowNanos) {
        series.clear();
    }

    @Override
    public long nextDueNanos() {
        long dueNanos = Long.MAX_VALUE;
        for (int i = 0; i < series.size(); i++) {
            dueNanos = Math.min(dueNanos, series.get(i).dueNanos);
        }
        return dueNanos;
    }

    @Override
    public void runDue(long nowNanos) {
        for (int i = 0; i < series.size(); i++) {
            series.get(i).sendDue(nowNanos);
        }
    }

    /** One command, over and over. */
    private final class Series {
        private final CommandPlan.Bound plan;
        private final SplittableRandom random = clientRandom.split();
        private final double[] values;
        private final boolean hasOnlyNumbers;
        private long dueNanos;

        /** Starts at the first time that has not passed, on a grid at a random offset from the scheduled join. */
        Series(CommandPlan.Bound plan, long joinNanos, long nowNanos) {
            this.plan = plan;
            List<Field> fields = plan.type().arguments();
            values = new double[fields.size()];
            hasOnlyNumbers = fields.stream().allMatch(Field::hasRange);
            Arrays.setAll(
                    values,
                    i -> fields.get(i).hasRange() ? plan.arguments().get(i).first(fields.get(i), random) : 0);
            long gridNanos = joinNanos + random.nextLong(plan.periodNanos());
            dueNanos = nowNanos + Math.floorMod(gridNanos - nowNanos, plan.periodNanos());
        }

        void sendDue(long nowNanos) {
            List<Field> fields = plan.type().arguments();
            for (; dueNanos <= nowNanos; dueNanos += plan.periodNanos()) {
                if (hasOnlyNumbers) {
                    sender.send(plan.type(), values, dueNanos, nowNanos);
                } else {
                    sender.send(
                            plan.type(),
                            IntStream.range(0, values.length)
                                    .mapToObj(this::argument)
                                    .toList(),
                            dueNanos,
                            nowNanos);
                }
                for (int i = 0; i < values.length; i++) {
                    if (fields.get(i).hasRange()) {
                        values[i] = plan.arguments().get(i).next(values[i], fields.get(i), random);
                    }
                }
            }
        }

        private Object argument(int index) {
            Field field = plan.type().arguments().get(index);
            return switch (field.kind()) {
                case TEXT -> plan.arguments().get(index).nextText(field, random);
                case INT64 -> plan.arguments().get(index).nextInt64(random);
                case BOOLEAN, INTEGER, DECIMAL -> values[index];
            };
        }
    }
}
