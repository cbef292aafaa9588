import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.buffer.ByteBufAllocator;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import plaza.engine.internal.http.ProcessUsage;

/** The agent that bench/soak puts in each JVM. It prints what the process holds, and leaks one buffer on purpose. */
public final class SoakProbe {
    private SoakProbe() {}

    public static void premain(String periodSeconds) {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
            Thread thread = new Thread(task, "soak-probe");
            thread.setDaemon(true);
            return thread;
        });
        long period = Long.parseLong(periodSeconds);
        timer.schedule(SoakProbe::leakOnPurpose, 1, TimeUnit.SECONDS);
        timer.scheduleAtFixedRate(SoakProbe::sample, period, period, TimeUnit.SECONDS);
    }

    /** A log that lacks this leak would lack a real one too. */
    private static void leakOnPurpose() {
        ByteBufAllocator.DEFAULT.directBuffer(1);
    }

    private static void sample() {
        System.gc();
        long heapBytes = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getCollectionUsage() != null)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        System.err.println("sample " + heapBytes / 1024
                + " " + ProcessUsage.now().directBytes() / 1024
                + " " + ManagementFactory.getThreadMXBean().getThreadCount()
                + " " + system.getOpenFileDescriptorCount());
    }
}
