package plaza.bench;

import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * The rows that need no sockets. {@code Experiments NAME WARMUP_SECONDS SECONDS} prints one's figures as JSON.
 */
public final class Experiments {
    private static final int VIEW_KEYS = 550;
    /** The arms take turns this long, so that both meet the same machine and neither starts every step cold. */
    private static final long TURN_NANOS = 100_000_000;
    /** Long enough for workers to fall asleep between ticks, as they do in a server. */
    private static final long REST_NANOS = 1_000_000;

    private record Means(double firstNanos, double secondNanos) {}

    private final double warmupSeconds;
    private final double seconds;

    private Experiments(double warmupSeconds, double seconds) {
        this.warmupSeconds = warmupSeconds;
        this.seconds = seconds;
    }

    public static void main(String[] args) throws IOException {
        Experiments experiments = new Experiments(Double.parseDouble(args[1]), Double.parseDouble(args[2]));
        Map<String, Double> figures = switch (args[0]) {
            case "entities" -> experiments.entities();
            case "baseline" -> experiments.baseline();
            case "workers" -> experiments.workers();
            case "allocation" -> allocation();
            default -> throw new IllegalArgumentException("There is no experiment " + args[0]);
        };
        System.out.println(new JsonMapper().writeValueAsString(new TreeMap<>(figures)));
    }

    private Map<String, Double> entities() {
        try (BusyTown usual = new BusyTown(1, 1);
                BusyTown large = new BusyTown(10, 1)) {
            Means means = compare(() -> cpuLessMovement(usual), () -> cpuLessMovement(large));
            return Map.of(
                    "usual_us_per_frame", means.firstNanos() / 1e3 / Engines.SESSIONS,
                    "large_us_per_frame", means.secondNanos() / 1e3 / Engines.SESSIONS);
        }
    }

    private Map<String, Double> baseline() {
        Baselines usual = new Baselines(VIEW_KEYS);
        Baselines large = new Baselines(4 * VIEW_KEYS);
        Means means = compare(() -> cpuOf(usual::frame), () -> cpuOf(large::frame));
        return Map.of(
                "usual_ns_per_frame", means.firstNanos() / Baselines.SESSIONS,
                "large_ns_per_frame", means.secondNanos() / Baselines.SESSIONS);
    }

    private Map<String, Double> workers() {
        try (BusyTown one = new BusyTown(1, 1);
                BusyTown two = new BusyTown(1, 2)) {
            Means means = compare(() -> tickTime(one), () -> tickTime(two));
            return Map.of("one_ms_per_tick", means.firstNanos() / 1e6, "two_ms_per_tick", means.secondNanos() / 1e6);
        }
    }

    private static Map<String, Double> allocation() {
        try (Allocation allocation = new Allocation()) {
            return allocation.measure();
        }
    }

    private static long cpuLessMovement(BusyTown town) {
        long dueNanos = town.harness.prepareTick();
        long movedNanos = town.world.movementNanos();
        return cpuOf(() -> town.engine.tick(dueNanos)) - (town.world.movementNanos() - movedNanos);
    }

    private static long tickTime(BusyTown town) {
        long dueNanos = town.harness.prepareTick();
        LockSupport.parkNanos(REST_NANOS);
        long began = System.nanoTime();
        town.engine.tick(dueNanos);
        return System.nanoTime() - began;
    }

    private static long cpuOf(Runnable work) {
        long began = ThreadCounters.cpuNanos();
        work.run();
        return ThreadCounters.cpuNanos() - began;
    }

    /** Each arm takes one step and gives its cost. */
    private Means compare(LongSupplier first, LongSupplier second) {
        alternate(first, second, warmupSeconds);
        return alternate(first, second, seconds);
    }

    private static Means alternate(LongSupplier first, LongSupplier second, double seconds) {
        long turns = Math.max(1, Math.round(seconds * 1e9 / (2 * TURN_NANOS)));
        double firstNanos = 0;
        double secondNanos = 0;
        for (long turn = 0; turn < turns; turn++) {
            firstNanos += meanOfOneTurn(first);
            secondNanos += meanOfOneTurn(second);
        }
        return new Means(firstNanos / turns, secondNanos / turns);
    }

    private static double meanOfOneTurn(LongSupplier arm) {
        long began = System.nanoTime();
        double nanos = 0;
        int steps = 0;
        do {
            nanos += arm.getAsLong();
            steps++;
        } while (System.nanoTime() - began < TURN_NANOS);
        return nanos / steps;
    }
}
