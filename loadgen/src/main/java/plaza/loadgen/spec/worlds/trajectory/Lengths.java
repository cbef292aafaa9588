package plaza.loadgen.spec.worlds.trajectory;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** Reads the unit of a file's coordinates. */
final class Lengths {
    private static final Map<String, Double> METRES =
            Map.of("m", 1.0, "cm", 0.01, "mm", 0.001, "km", 1000.0, "ft", 0.3048, "in", 0.0254, "yd", 0.9144);
    private static final Pattern LENGTH = Pattern.compile("([0-9]{0,9}\\.?[0-9]{1,20})? ?([a-z]+)");

    private Lengths() {}

    /** The metres in a unit such as {@code cm}, or in a length such as {@code 0.04m}. */
    static double parseMetres(String text) {
        Matcher length = LENGTH.matcher(text.strip().toLowerCase(Locale.ROOT));
        double metres = 0;
        if (length.matches()) {
            double count = length.group(1) == null ? 1 : Double.parseDouble(length.group(1));
            metres = count * METRES.getOrDefault(length.group(2), 0.0);
        }
        if (metres == 0) {
            throw new InputException(
                    PlainText.quoted(text)
                            + " is not a unit of length. Give m, cm, mm, km, ft, in or yd, or the length of a pixel, such as 0.04m.");
        }
        return metres;
    }
}
