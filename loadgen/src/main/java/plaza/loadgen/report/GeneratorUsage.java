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
        int eventLoops) {
    /** A run with no frame or no time divides by zero, and JSON has no way to write the result. */
    public GeneratorUsage {
        cpuCores = Double.isFinite(cpuCores) ? cpuCores : 0;
        cpuMicrosPerFrame = Double.isFinite(cpuMicrosPerFrame) ? cpuMicrosPerFrame : 0;
    }
}
