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
    /** Keeps three decimals, as a server's figures do. */
    public GeneratorUsage {
        cpuSeconds = rounded(cpuSeconds);
        cpuCores = rounded(cpuCores);
        cpuMicrosPerFrame = rounded(cpuMicrosPerFrame);
    }

    /** A run with no frame or no time divides by zero, and JSON has no way to write the result. */
    private static double rounded(double value) {
        return Double.isFinite(value) ? Math.round(value * 1000) / 1000.0 : 0;
    }
}
