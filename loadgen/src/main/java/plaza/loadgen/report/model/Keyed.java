package plaza.loadgen.report.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Something that reports and thresholds call by its name in lower case, such as an enum constant. */
public interface Keyed {
    /** Its name in any letter case. */
    String name();

    /** Its name in a report. */
    @JsonValue
    default String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
