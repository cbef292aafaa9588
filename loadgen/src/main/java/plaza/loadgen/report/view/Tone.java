package plaza.loadgen.report.view;

import plaza.loadgen.report.Keyed;

/** How a reader should take a piece of text. */
public enum Tone implements Keyed {
    PLAIN,
    MUTED,
    GOOD,
    WARNING,
    BAD
}
