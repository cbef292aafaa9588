package plaza.loadgen.spec.workload;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;

/**
 * An open load: new clients come at a rate, whatever the server does, and each leaves for good after its stay. Each stage
 * goes in a straight line from the last one's rate to its own, and the first from zero.
 */
public record Arrivals(List<Stage> stages, DurationRange stay) {
    /** Every arrival has an id of its own, which is an int. */
    private static final int MAX_TOTAL = 1_000_000_000;

    /** The run outlasts the last arrival by up to this much, so that a join is not cut short by the end. */
    private static final Duration LONGEST_TAIL = Duration.ofSeconds(5);

    /** Keeps a count that is whole on paper from being rounded down. */
    private static final double ROUNDING = 1e-6;

    /** A stretch of time, and the rate at its end. */
    public record Stage(
            @JsonProperty("duration_ms") Duration duration,
            @JsonProperty("per_second") ArrivalRate rate) {}

    public Arrivals {
        stages = List.copyOf(stages);
        if (stages.size() > Stages.MAX_STAGES) {
            throw new InputException("A run has at most " + Stages.MAX_STAGES + " stages.");
        }
        double total = countBy(stages, Double.MAX_VALUE) + ROUNDING;
        if (total < 1 || total >= MAX_TOTAL + 1) {
            throw new InputException("That makes %s arrivals, and a run has 1 to %s. Change the rate or the duration."
                    .formatted((long) total, MAX_TOTAL));
        }
    }

    /** A ramp up to a rate, and then that rate. */
    public static Arrivals of(ArrivalRate rate, DurationRange stay, Duration ramp, Duration duration) {
        return new Arrivals(List.of(new Stage(ramp, rate), new Stage(duration, rate)), stay);
    }

    /** Whether it has the form that {@link #of} gives. */
    public boolean hasOneRate() {
        return stages.size() == 2 && stages.get(0).rate().equals(stages.get(1).rate());
    }

    public ArrivalRate highestRate() {
        return Collections.max(
                        stages, Comparator.comparingDouble(stage -> stage.rate().perSecond()))
                .rate();
    }

    /** How many clients arrive in all. */
    public int total() {
        return (int) (countBy(stages, Double.MAX_VALUE) + ROUNDING);
    }

    /** About the most clients that are there at once. Stays of different lengths make the real count vary. */
    public int mostAtOnce() {
        return Math.max(1, (int) (mostWithin(stay.mean()) + ROUNDING));
    }

    /** The same stages and stay, with the rates that bring about this many clients at once. */
    public Arrivals scaledTo(int clients) {
        double factor = clients / mostWithin(stay.mean());
        return new Arrivals(
                stages.stream()
                        .map(stage -> new Stage(
                                stage.duration(), new ArrivalRate(stage.rate().perSecond() * factor)))
                        .toList(),
                stay);
    }

    /** With this many logins handed out by turns, none comes round again before its holder's stay is over. */
    int loginsNeeded() {
        return Math.min(total(), (int) Math.ceil(mostWithin(stay.longest()) - ROUNDING) + 1);
    }

    /** The most clients at once that the rates can be {@link #scaledTo} with this many logins. */
    public int mostAtOnceWith(int logins) {
        return Math.max(1, (int) ((logins - 1) * mostWithin(stay.mean()) / mostWithin(stay.longest())));
    }

    /** The time that the count of clients takes to level off, but at most half of the stages. */
    Duration ramp() {
        return Collections.min(List.of(
                stages.get(0).duration().plus(stay.longest()), stagesLength().dividedBy(2)));
    }

    /** The length of the run. */
    Duration length() {
        return stagesLength().plus(Collections.min(List.of(stay.longest(), LONGEST_TAIL)));
    }

    /** When this many clients have arrived, counting parts of one. */
    long nanosUntil(double count) {
        double left = count;
        double from = 0;
        long startNanos = 0;
        for (Stage stage : stages) {
            double seconds = seconds(stage.duration());
            double to = stage.rate().perSecond();
            double inStage = (from + to) / 2 * seconds;
            if (left < inStage) {
                double rateThen = Math.sqrt(Math.max(0, from * from + 2 * (to - from) / seconds * left));
                return startNanos + (left == 0 ? 0 : (long) (2e9 * left / (from + rateThen)));
            }
            left -= inStage;
            from = to;
            startNanos += stage.duration().toNanos();
        }
        return startNanos;
    }

    /** Such as "10s to 50/s, 1m to 50/s". */
    public String describeStages() {
        return stages.stream()
                .map(stage -> Units.formatDuration(stage.duration()) + " to " + stage.rate())
                .collect(Collectors.joining(", "));
    }

    private Duration stagesLength() {
        return stages.stream().map(Stage::duration).reduce(Duration.ZERO, Duration::plus);
    }

    /** The most arrivals in any window of this length. */
    private double mostWithin(Duration window) {
        double width = seconds(window);
        DoubleUnaryOperator inWindowUntil = end -> countBy(stages, end) - countBy(stages, end - width);
        // Until either side of the window reaches the end of a stage, the count follows one parabola.
        SortedSet<Double> corners = new TreeSet<>(List.of(width));
        double stageEnd = 0;
        for (Stage stage : stages) {
            stageEnd += seconds(stage.duration());
            corners.addAll(List.of(stageEnd, stageEnd + width));
        }
        double most = 0;
        double previous = 0;
        for (double corner : corners) {
            most = Math.max(most, highestOf(inWindowUntil, previous, corner));
            previous = corner;
        }
        return most;
    }

    private static double highestOf(DoubleUnaryOperator parabola, double from, double to) {
        double first = parabola.applyAsDouble(from);
        double last = parabola.applyAsDouble(to);
        double bend = first - 2 * parabola.applyAsDouble((from + to) / 2) + last;
        double vertexShare = bend < 0 ? Math.max(0, Math.min(1, 0.5 + (first - last) / (4 * bend))) : 1;
        return Math.max(Math.max(first, last), parabola.applyAsDouble(from + vertexShare * (to - from)));
    }

    private static double countBy(List<Stage> stages, double untilSeconds) {
        double count = 0;
        double from = 0;
        double left = untilSeconds;
        for (Stage stage : stages) {
            double seconds = seconds(stage.duration());
            double to = stage.rate().perSecond();
            double part = Math.min(left, seconds);
            count += part > 0 ? (from + (to - from) * part / seconds / 2) * part : 0;
            from = to;
            left -= seconds;
        }
        return count;
    }

    private static double seconds(Duration duration) {
        return duration.getSeconds() + duration.getNano() / 1e9;
    }
}
