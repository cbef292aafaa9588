package plaza.loadgen.report.render.file;

import plaza.loadgen.report.model.Keyed;

/** The formats of {@code --out}, each named by its file extension. */
public enum Format implements Keyed {
    JSON,
    HTML,
    /** HdrHistogram's interval log. */
    HLOG,
    CSV,
    /** JUnit's test results. */
    XML;

    /** The extension, with its dot. */
    public String extension() {
        return "." + key();
    }
}
