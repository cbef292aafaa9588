package plaza.loadgen.report.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import org.jspecify.annotations.Nullable;

/**
 * What the load generator itself used. A size that the platform does not tell is zero.
 *
 * @param cpuCores the CPU time divided by the time that passed
 * @param sockets {@code io_uring}, {@code epoll} or {@code nio}, several if shards differ, or null in a report that does not say
 */
public record GeneratorUsage(
        double cpuSeconds,
        double cpuCores,
        @JsonProperty("cpu_us_per_frame") double cpuMicrosPerFrame,
        long heapBytes,
        long directBytes,
        long rssBytes,
        int eventLoops,

        @JsonInclude(JsonInclude.Include.NON_NULL) @JsonSetter(nulls = Nulls.SET) @Nullable
        String sockets) {
    public GeneratorUsage {
        cpuSeconds = rounded(cpuSeconds);
        cpuCores = rounded(cpuCores);
        cpuMicrosPerFrame = rounded(cpuMicrosPerFrame);
    }

    /** A run with no frame or no time divides by zero, and JSON has no way to write the result. */
    private static double rounded(double value) {
        return Double.isFinite(value) ? Amounts.rounded(value) : 0;
    }
}
