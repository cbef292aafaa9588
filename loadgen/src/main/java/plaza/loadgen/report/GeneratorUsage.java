package plaza.loadgen.report;

/**
 * What the load generator itself used. A size that the platform does not tell is zero.
 *
 * @param cpuCores the CPU time divided by the time that passed
 */
public record GeneratorUsage(
        double cpuSeconds,
        double cpuCores,
        double cpuMicrosPerFrame,
        long heapBytes,
        long directBytes,
        long rssBytes,
        int eventLoops) {}
