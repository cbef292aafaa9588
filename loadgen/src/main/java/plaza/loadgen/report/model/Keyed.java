package plaza.loadgen.report.model;

import java.util.Locale;

/** Something that reports and thresholds call by its name in lower case, such as an enum constant. */
public interface Keyed {
    /** Its name in any letter case. */
    String name();

    /** Its name in a report. */
    default String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
