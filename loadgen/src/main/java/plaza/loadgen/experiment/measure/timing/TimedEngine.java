package plaza.loadgen.experiment.measure.timing;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.Worlds;

/** An engine that has one arm's value in force, and times its ticks one by one. */
final class TimedEngine implements AutoCloseable {
    /** Before each tick, so that the helpers and their cores are asleep as they are between a server's ticks. */
    private static final long PAUSE_NANOS = 1_000_000;

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final TickHarness harness;
    private final long[] helperIds;
    private long helperCpuNanos;
    private Snapshot counted;

    TimedEngine(Scenario scenario, int clients) {
        Set<Thread> ofOtherEngines = Thread.getAllStackTraces().keySet();
        harness = TickHarness.beforeJoins(Worlds.create(scenario.server()), scenario, clients);
        helperIds = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("plaza-worker-") && !ofOtherEngines.contains(thread))
                .mapToLong(Thread::getId)
                .toArray();
        helperCpuNanos = readHelperCpuNanos();
        counted = snapshot();
    }

    long ticksToFillViews() {
        return harness.ticksToFillViews();
    }

    /** Leaves the ticks so far out of the counters. */
    void restartCounters() {
        counted = snapshot();
    }

    TickCost tick() {
        long dueNanos = harness.prepareTick();
        pause();
        harness.watchdog().enter();
        long beganCpuNanos = THREADS.getCurrentThreadCpuTime();
        long beganNanos = System.nanoTime();
        harness.engine().tick(dueNanos);
        long wallNanos = System.nanoTime() - beganNanos;
        long ownNanos = THREADS.getCurrentThreadCpuTime() - beganCpuNanos;
        harness.watchdog().exit();
        // Counted from the last reading, since a helper may wake only after its tick is over.
        long helpedNanos = readHelperCpuNanos() - helperCpuNanos;
        helperCpuNanos += helpedNanos;
        return new TickCost(wallNanos / 1e6, (ownNanos + helpedNanos) / 1e6, helpedNanos / 1e6);
    }

    /** The work that this engine has done at this cost. */
    ArmTiming timing(TickCost cost) {
        Snapshot now = snapshot();
        Map<Stat, Long> counters = new EnumMap<>(Stat.class);
        Stream.of(Stat.values()).forEach(stat -> counters.put(stat, now.count(stat) - counted.count(stat)));
        return new ArmTiming(cost, now.workUnits(), now.sessions().open(), harness.checksum(), counters);
    }

    @Override
    public void close() {
        harness.close();
    }

    private Snapshot snapshot() {
        return harness.engine().snapshot(Long.MAX_VALUE);
    }

    private long readHelperCpuNanos() {
        return Arrays.stream(helperIds).map(THREADS::getThreadCpuTime).sum();
    }

    /** It loops because a late unpark from a helper can end one park early. */
    private static void pause() {
        long endNanos = System.nanoTime() + PAUSE_NANOS;
        for (long left = PAUSE_NANOS; left > 0; left = endNanos - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }
}
