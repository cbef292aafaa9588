package plaza.cli.terminal;

import java.io.PrintWriter;
import java.util.Locale;
import plaza.cli.process.Interruption;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.run.Progress;

/** Tells of a run on standard error, in a plain line every few seconds. */
final class ProgressLines implements RunDisplay {
    private static final long GAP_NANOS = 2_500_000_000L;

    private final PrintWriter err;
    private final Interruption interruption;
    private long printedNanos = System.nanoTime();

    ProgressLines(PrintWriter err, Interruption interruption) {
        this.err = err;
        this.interruption = interruption;
    }

    @Override
    public void onProgress(Progress progress) {
        if (System.nanoTime() - printedNanos < GAP_NANOS || progress.sinceLast().isZero()) {
            return;
        }
        printedNanos = System.nanoTime();
        Figures latest = progress.latest();
        Distribution latencies = latest.histogram(Metric.FRAME_LATENCY);
        err.printf(
                Locale.ROOT,
                "%4ds%s  %d clients  %.0f frames/s  frame_latency.p99 %s%n",
                progress.elapsed().toSeconds(),
                progress.planned().isZero() ? "" : " of " + Units.formatDuration(progress.planned()),
                progress.count(ClientState.OPEN),
                latest.count(Counter.FRAMES) * 1e9 / progress.sinceLast().toNanos(),
                latencies.isEmpty() ? "-" : Amounts.format(latencies.percentile(99), latencies.unit()));
    }

    @Override
    public void onStatus(String status) {
        err.println(status);
    }

    @Override
    public void onWarning(String warning) {
        err.println("warning: " + PlainText.of(warning));
    }

    @Override
    public boolean wantsStop() {
        return interruption.isRequested();
    }
}
