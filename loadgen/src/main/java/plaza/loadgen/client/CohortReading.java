package plaza.loadgen.client;

import java.util.List;
import java.util.Map;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Spans;
import plaza.loadgen.report.model.Tally;

/**
 * What one cohort's clients on one thread have measured since their last reading.
 *
 * @param figures valid until the next reading
 * @param spans of the waits that have ended since then
 * @param connected how many are connected now
 * @param lastClose how the latest connection that a client wanted to keep ended
 * @param refusedReturns the reason for each client that had joined, and was turned away for good since then
 */
public record CohortReading(
        Tally figures, Map<Metric, Spans> spans, int connected, String lastClose, List<String> refusedReturns) {}
