package plaza.loadgen.report.output;

import plaza.loadgen.report.Keyed;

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
