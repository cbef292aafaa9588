package plaza.loadgen.experiment.measure.timing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.loadgen.spec.Scenario;

/** The child's side of a timing: it reads lines of {@code CLIENTS TICKS PAUSE_NANOS}, and answers each with a turn. */
public final class TickTimer {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private TickTimer() {}

    /** Serves standard input. When that ends the JVM halts, even in mid-tick, and so never outlives its parent. */
    public static void serve(Scenario scenario, PrintWriter out) throws InterruptedException {
        BlockingQueue<String> orders = new LinkedBlockingQueue<>();
        Thread reader = new Thread(() -> passOn(orders), "plaza-orders");
        reader.setDaemon(true);
        reader.start();
        Map<Integer, TickHarness> rigs = new HashMap<>();
        while (true) {
            String[] order = orders.take().split(" ", -1);
            TickHarness rig =
                    rigs.computeIfAbsent(Integer.valueOf(order[0]), clients -> new TickHarness(scenario, clients));
            // The JVM, or a world's subprocess, may have written half a line.
            out.println("\n"
                    + time(rig, Integer.parseInt(order[1]), Long.parseLong(order[2]))
                            .toLine());
            out.flush();
        }
    }

    private static void passOn(Queue<String> orders) {
        try {
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(orders::add);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    static Turn time(TickHarness rig, int ticks, long pauseNanos) {
        Snapshot before = rig.engine().snapshot(Long.MAX_VALUE);
        double[] tickMillis = new double[ticks];
        long cpuNanos = -workerCpuNanos();
        for (int i = 0; i < ticks; i++) {
            long dueNanos = rig.prepareTick();
            pause(pauseNanos);
            rig.watchdog().enter();
            cpuNanos -= THREADS.getCurrentThreadCpuTime();
            long beganNanos = System.nanoTime();
            rig.engine().tick(dueNanos);
            tickMillis[i] = (System.nanoTime() - beganNanos) / 1e6;
            cpuNanos += THREADS.getCurrentThreadCpuTime();
            rig.watchdog().exit();
        }
        Snapshot after = rig.engine().snapshot(Long.MAX_VALUE);
        cpuNanos += workerCpuNanos();
        Map<Stat, Long> counters = new EnumMap<>(Stat.class);
        Stream.of(Stat.values()).forEach(stat -> counters.put(stat, after.count(stat) - before.count(stat)));
        return new Turn(
                StatUtils.percentile(tickMillis, 50),
                cpuNanos / 1e6 / ticks,
                after.workUnits(),
                after.sessions().open(),
                ManagementFactory.getCompilationMXBean() == null
                        ? 0
                        : ManagementFactory.getCompilationMXBean().getTotalCompilationTime(),
                rig.checksum(),
                counters);
    }

    /** A worker's late wake-up call can end one park early. */
    private static void pause(long nanos) {
        long endNanos = System.nanoTime() + nanos;
        for (long left = nanos; left > 0; left = endNanos - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    private static long workerCpuNanos() {
        Thread[] threads = new Thread[Thread.activeCount() * 2];
        return Arrays.stream(threads, 0, Thread.enumerate(threads))
                .filter(thread -> thread.getName().startsWith("plaza-worker-"))
                .mapToLong(thread -> THREADS.getThreadCpuTime(thread.getId()))
                .sum();
    }
}
