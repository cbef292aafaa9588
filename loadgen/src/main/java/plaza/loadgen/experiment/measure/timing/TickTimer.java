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
import plaza.loadgen.spec.server.Worlds;

/** The child's side of a timing: it reads lines of {@code CLIENTS TICKS PAUSE_NANOS}, and answers each with a sample. */
public final class TickTimer {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private TickTimer() {}

    /** Serves standard input. When that ends the JVM halts, even in mid-tick, and so never outlives its parent. */
    public static void serve(Scenario scenario, PrintWriter out) throws InterruptedException {
        BlockingQueue<String> requests = new LinkedBlockingQueue<>();
        Thread reader = new Thread(() -> readRequests(requests), "plaza-requests");
        reader.setDaemon(true);
        reader.start();
        Map<Integer, TickHarness> harnesses = new HashMap<>();
        while (true) {
            String[] request = requests.take().split(" ", -1);
            TickHarness harness = harnesses.computeIfAbsent(
                    Integer.valueOf(request[0]),
                    clients -> new TickHarness(Worlds.create(scenario.server()), scenario, clients));
            TickSample sample = time(harness, Integer.parseInt(request[1]), Long.parseLong(request[2]));
            // The JVM, or a world's subprocess, may have written half a line.
            out.println("\n" + sample.toLine());
            out.flush();
        }
    }

    private static void readRequests(Queue<String> requests) {
        try {
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(requests::add);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    static TickSample time(TickHarness harness, int ticks, long pauseNanos) {
        Snapshot before = harness.engine().snapshot(Long.MAX_VALUE);
        double[] tickMillis = new double[ticks];
        long cpuNanos = -workerCpuNanos();
        for (int i = 0; i < ticks; i++) {
            long dueNanos = harness.prepareTick();
            pause(pauseNanos);
            harness.watchdog().enter();
            cpuNanos -= THREADS.getCurrentThreadCpuTime();
            long beganNanos = System.nanoTime();
            harness.engine().tick(dueNanos);
            tickMillis[i] = (System.nanoTime() - beganNanos) / 1e6;
            cpuNanos += THREADS.getCurrentThreadCpuTime();
            harness.watchdog().exit();
        }
        Snapshot after = harness.engine().snapshot(Long.MAX_VALUE);
        cpuNanos += workerCpuNanos();
        Map<Stat, Long> counters = new EnumMap<>(Stat.class);
        Stream.of(Stat.values()).forEach(stat -> counters.put(stat, after.count(stat) - before.count(stat)));
        return new TickSample(
                StatUtils.percentile(tickMillis, 50),
                cpuNanos / 1e6 / ticks,
                after.workUnits(),
                after.sessions().open(),
                ManagementFactory.getCompilationMXBean() == null
                        ? 0
                        : ManagementFactory.getCompilationMXBean().getTotalCompilationTime(),
                harness.checksum(),
                counters);
    }

    /** It loops because a late unpark from a worker can end one park early. */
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
