package plaza.loadgen.report.render.file;

import plaza.loadgen.report.render.terminal.Style;

/** What a command has to show at its end: a run, a comparison or an experiment. */
public interface Result {
    /** The result for the terminal. */
    String summary(Style style);

    /** The result in one of the formats that its {@link Outputs} were checked for. */
    String render(Format format);
}
