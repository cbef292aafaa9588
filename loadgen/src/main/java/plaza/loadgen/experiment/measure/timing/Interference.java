package plaza.loadgen.experiment.measure.timing;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;

/** Follows what competes with the tick for the cores, from the moment that it is made. */
final class Interference {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private final long beganNanos = System.nanoTime();
    private final long compiledMillis = compileMillis();
    private final long ownCpuNanos = SYSTEM.getProcessCpuTime();

    Interference() {
        // Each reading covers the time since the one before it.
        SYSTEM.getCpuLoad();
    }

    /** The share of the time during which the JIT compiler was at work. */
    double compilingShare() {
        return (compileMillis() - compiledMillis) * 1e6 / (System.nanoTime() - beganNanos);
    }

    /** The share of the machine's CPU that other processes took, or 0 if the system does not tell. Ask only once. */
    double otherLoadShare() {
        double availableNanos = (double) (System.nanoTime() - beganNanos) * SYSTEM.getAvailableProcessors();
        return Math.max(0, SYSTEM.getCpuLoad() - (SYSTEM.getProcessCpuTime() - ownCpuNanos) / availableNanos);
    }

    private static long compileMillis() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        return compiler == null ? 0 : compiler.getTotalCompilationTime();
    }
}
