package plaza.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.LongStream;

/** What the JVM counts for each thread. */
final class ThreadCounters {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private ThreadCounters() {}

    /** This thread's user and system time. */
    static long cpuNanos() {
        return THREADS.getCurrentThreadCpuTime();
    }

    /** What this thread has ever allocated. Asking allocates nothing. */
    static long allocatedBytes() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }

    static long allocatedBytesOfAllThreads() {
        return LongStream.of(THREADS.getThreadAllocatedBytes(THREADS.getAllThreadIds()))
                .sum();
    }
}
