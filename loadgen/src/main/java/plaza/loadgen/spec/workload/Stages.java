package plaza.loadgen.spec.workload;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;

/**
 * How many clients there are over time. Each stage goes in a straight line from the last one's count to its own.
 *
 * @param isRampAutomatic whether nobody chose the ramp, which then follows the count of clients
 * @param arrivals for clients that arrive at a rate, whose ramp and highest count the stages then only outline
 */
public record Stages(
        List<Stage> stages,
        boolean isRampAutomatic,
        @Nullable Arrivals arrivals) {
    /** Past this, a run belongs on several machines. */
    public static final int MAX_CLIENTS = 1_000_000;

    static final int MAX_STAGES = 1000;

    private static final Duration LONGEST_RUN = Duration.ofDays(30);
    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(5);
    private static final int JOINS_PER_SECOND = 500;
    /** A ramp shorter than this goes at half the rate, since both sides are still compiling their code. */
    private static final int GENTLE_RAMP_SECONDS = 4;

    /** A stretch of time, and the count of clients at its end. */
    public record Stage(@JsonProperty("duration_ms") Duration duration, int clients) {
        public Stage {
            if (clients < 0 || clients > MAX_CLIENTS) {
                throw new InputException("A run cannot have " + clients + " clients. Give 1 to " + MAX_CLIENTS + ".");
            }
        }
    }

    public Stages {
        stages = List.copyOf(stages);
        if (stages.size() > MAX_STAGES || stages.stream().allMatch(stage -> stage.clients() == 0)) {
            throw new InputException("A run needs at least one client, and has at most " + MAX_STAGES + " stages.");
        }
        Duration total = stages.stream().map(Stage::duration).reduce(Duration.ZERO, Duration::plus);
        if (total.isZero() || total.compareTo(LONGEST_RUN) > 0) {
            throw new InputException(
                    "A run cannot last " + Units.formatDuration(total) + ". Give more than 0s, and at most 30 days.");
        }
    }

    public Stages(List<Stage> stages) {
        this(stages, false, null);
    }

    public static Stages of(Arrivals arrivals) {
        int clients = arrivals.mostAtOnce();
        if (clients > MAX_CLIENTS) {
            throw new InputException("That makes %s clients at once, and the limit is %s. Lower the rate or the stay."
                    .formatted(clients, MAX_CLIENTS));
        }
        Duration ramp = arrivals.ramp();
        return new Stages(
                List.of(new Stage(ramp, clients), new Stage(arrivals.length().minus(ramp), clients)), false, arrivals);
    }

    /** A ramp, by default of 250 to 500 clients a second, and then a steady load. */
    public static Stages of(int clients, @Nullable Duration ramp, Duration duration) {
        if (duration.isZero()) {
            throw new InputException("A run cannot last 0s after its ramp. Give a duration such as 20s.");
        }

        return new Stages(
                List.of(new Stage(ramp == null ? defaultRamp(clients) : ramp, clients), new Stage(duration, clients)),
                ramp == null,
                null);
    }

    /** The same load with this many clients at once. */
    public Stages scaledTo(int clients) {
        return arrivals == null ? changed(clients, null, null) : of(arrivals.scaledTo(clients));
    }

    /** These stages with some figures replaced. Only a ramp and a steady count of clients can be changed in that way. */
    public Stages changed(@Nullable Integer clients, @Nullable Duration ramp, @Nullable Duration duration) {
        if (clients == null && ramp == null && duration == null) {
            return this;
        }
        if (arrivals != null || !isRampThenSteady(stages)) {
            throw new InputException(
                    "The scenario has stages of its own, so --clients, --ramp and --duration do not apply. Change the stages.");
        }
        Duration ownRamp = isRampAutomatic ? null : ramp();
        return of(
                clients == null ? clients() : clients,
                ramp == null ? ownRamp : ramp,
                duration == null ? stages.get(1).duration() : duration);
    }

    static boolean isRampThenSteady(List<Stage> stages) {
        return stages.size() == 2 && stages.get(0).clients() == stages.get(1).clients();
    }

    /** How many different clients there are, and so the count of their ids. */
    public int clientsInAll() {
        return arrivals == null ? clients() : arrivals.total();
    }

    /** How many times a client is to connect, not counting reconnects. */
    public long joins() {
        if (arrivals != null) {
            return arrivals.total();
        }
        long joins = 0;
        int from = 0;
        for (Stage stage : stages) {
            joins += Math.max(0, stage.clients() - from);
            from = stage.clients();
        }
        return joins;
    }

    /** The most clients at once. */
    public int clients() {
        return stages.stream().mapToInt(Stage::clients).max().orElseThrow();
    }

    public Duration ramp() {
        return stages.get(0).duration();
    }

    public Duration total() {
        return stages.stream().map(Stage::duration).reduce(Duration.ZERO, Duration::plus);
    }

    /** The ramp and a little more, in whole seconds, while the compiler and the heap settle. */
    public Duration warmUp() {
        Duration quarter = total().minus(ramp()).dividedBy(4);
        Duration wanted = ramp().plus(quarter.compareTo(LONGEST_WARM_UP) < 0 ? quarter : LONGEST_WARM_UP);
        Duration whole = Duration.ofSeconds(wanted.plusNanos(999_999_999).toSeconds());
        return whole.compareTo(total()) < 0
                ? whole
                : Duration.ofSeconds(total().minusNanos(1).toSeconds());
    }

    /** When a client joins and leaves, by turns, from the start of the run. The lowest ids stay longest. */
    public long[] presenceNanos(int client) {
        LongStream.Builder times = LongStream.builder();
        long start = 0;
        int from = 0;
        for (Stage stage : stages) {
            int to = stage.clients();
            if (client >= Math.min(from, to) && client < Math.max(from, to)) {
                double share = (double) (to > from ? client - from : from - client) / Math.abs(to - from);
                times.add(start + (long) (stage.duration().toNanos() * share));
            }
            start += stage.duration().toNanos();
            from = to;
        }
        return times.build().toArray();
    }

    @Override
    public String toString() {
        return describe(stages);
    }

    /** Such as "2s to 100, 20s to 100". */
    public static String describe(List<Stage> stages) {
        return stages.stream()
                .map(stage -> Units.formatDuration(stage.duration()) + " to " + stage.clients())
                .collect(Collectors.joining(", "));
    }

    private static Duration defaultRamp(int clients) {
        long gentleSeconds = Math.min(GENTLE_RAMP_SECONDS, (2L * clients + JOINS_PER_SECOND - 1) / JOINS_PER_SECOND);
        return Duration.ofSeconds(
                Math.max(Math.max(1, gentleSeconds), (clients + JOINS_PER_SECOND - 1L) / JOINS_PER_SECOND));
    }
}
