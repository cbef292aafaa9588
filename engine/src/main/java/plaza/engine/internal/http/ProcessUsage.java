package plaza.engine.internal.http;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetricProvider;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * What this process has used. A figure that the platform does not tell is zero.
 *
 * @param cpuSeconds user and system time, on all threads
 * @param allocatedBytes all that the living threads have ever allocated on the heap
 */
public record ProcessUsage(double cpuSeconds, long allocatedBytes, long heapBytes, long directBytes, long rssBytes) {
    public static ProcessUsage now() {
        return new ProcessUsage(
                ProcessHandle.current()
                                .info()
                                .totalCpuDuration()
                                .orElse(Duration.ZERO)
                                .toNanos()
                        / 1e9,
                ManagementFactory.getThreadMXBean() instanceof com.sun.management.ThreadMXBean threads
                        ? LongStream.of(threads.getThreadAllocatedBytes(threads.getAllThreadIds()))
                                .filter(bytes -> bytes > 0)
                                .sum()
                        : 0,
                Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory(),
                ByteBufAllocator.DEFAULT instanceof ByteBufAllocatorMetricProvider pool
                        ? Math.max(0, pool.metric().usedDirectMemory())
                        : 0,
                residentBytes());
    }

    private static long residentBytes() {
        try {
            Matcher line =
                    Pattern.compile("VmRSS:\\s*(\\d+) kB").matcher(Files.readString(Path.of("/proc/self/status")));
            return line.find() ? Long.parseLong(line.group(1)) * 1024 : 0;
        } catch (IOException notLinux) {
            return 0;
        }
    }
}
