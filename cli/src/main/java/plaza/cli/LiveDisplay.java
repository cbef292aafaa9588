package plaza.cli;

import picocli.CommandLine.Model.CommandSpec;
import plaza.cli.display.Panel;
import plaza.cli.display.RunBoard;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.Supervisor;

/** Shows a run's progress on a panel, and leaves warnings and stopping to the plain display. */
final class LiveDisplay implements RunDisplay {
    private final Panel panel;
    private final RunBoard board;
    private final Supervisor plain;

    LiveDisplay(Panel panel, RunBoard board, Supervisor plain) {
        this.panel = panel;
        this.board = board;
        this.plain = plain;
        board.showOn(panel);
    }

    /** A panel is on a terminal, and so has colour even when standard output goes to a file. */
    static Style styleOf(CommandSpec command) {
        return new Style(true, OutputFlags.styleOf(command.commandLine()).unicode());
    }

    @Override
    public void onProgress(Progress progress) {
        board.add(progress);
        board.showOn(panel);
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
