package plaza.loadgen.report.render;

import plaza.loadgen.report.model.Keyed;

/** How a reader should take a piece of text. */
public enum Tone implements Keyed {
    PLAIN,
    MUTED,
    GOOD,
    WARNING,
    BAD
}
