package plaza.cli.terminal;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import plaza.cli.process.Interruption;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.Supervisor;

/**
 * Shows a run on standard error while it lasts: live on a terminal, and in a plain line every few seconds anywhere else.
 * It is closed before the results are printed.
 */
public final class RunDisplay implements Supervisor, AutoCloseable {
    private static final long LINE_GAP_NANOS = 2_500_000_000L;

    private final PrintWriter err;
    private final Interruption interruption;
    private final RunDashboard dashboard;
    private final Optional<Panel> panel;
    private long printedNanos = System.nanoTime();

    public RunDisplay(CommandSpec command, Interruption interruption, List<Threshold> thresholds) {
        this.interruption = interruption;
        err = command.commandLine().getErr();
        dashboard = new RunDashboard(command.qualifiedName(), thresholds, Styles.ofPanel(command), System::nanoTime);
        panel = Panel.on(err);
        panel.ifPresent(shown -> shown.show(dashboard));
    }

    @Override
    public void onProgress(Progress progress) {
        if (panel.isPresent()) {
            dashboard.add(progress);
            panel.get().show(dashboard);
        } else {
            printLineIfDue(progress);
        }
    }

    private void printLineIfDue(Progress progress) {
        if (System.nanoTime() - printedNanos < LINE_GAP_NANOS
                || progress.sinceLast().isZero()) {
            return;
        }
        printedNanos = System.nanoTime();
        Figures latest = progress.latest();
        err.printf(
                Locale.ROOT,
                "%4ds%s  %d clients  %.0f %s/s  %s.p99 %s%n",
                progress.elapsed().toSeconds(),
                progress.planned().isZero() ? "" : " of " + Units.formatDuration(progress.planned()),
                progress.count(ClientState.OPEN),
                latest.count(latest.deliveries()) * 1e9 / progress.sinceLast().toNanos(),
                latest.deliveries(),
                latest.deliveryTime(),
                latest.histogram(latest.deliveryTime()).percentileText(99));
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

    @Override
    public void close() {
        panel.ifPresent(Panel::close);
    }
}
