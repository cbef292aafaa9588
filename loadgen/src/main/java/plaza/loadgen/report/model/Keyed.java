package plaza.loadgen.report.model;

import java.util.Locale;

/** An enum constant that reports and thresholds call by its name in lower case. */
public interface Keyed {
    /** The constant's name in Java. */
    String name();

    /** The constant's name in a report. */
    default String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
