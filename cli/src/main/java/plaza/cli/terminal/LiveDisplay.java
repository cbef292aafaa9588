package plaza.cli.terminal;

import plaza.loadgen.run.Progress;
import plaza.loadgen.run.Supervisor;

/** Shows a run's progress on a panel, and leaves warnings and stopping to the plain display. */
final class LiveDisplay implements RunDisplay {
    private final Panel panel;
    private final RunDashboard dashboard;
    private final Supervisor plain;

    LiveDisplay(Panel panel, RunDashboard dashboard, Supervisor plain) {
        this.panel = panel;
        this.dashboard = dashboard;
        this.plain = plain;
        panel.show(dashboard);
    }

    @Override
    public void onProgress(Progress progress) {
        dashboard.add(progress);
        panel.show(dashboard);
    }

    @Override
    public void onStatus(String status) {
        plain.onStatus(status);
    }

    @Override
    public void onWarning(String warning) {
        plain.onWarning(warning);
    }

    @Override
    public boolean wantsStop() {
        return plain.wantsStop();
    }

    @Override
    public void close() {
        panel.close();
    }
}
