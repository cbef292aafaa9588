package plaza.engine.internal.support.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import plaza.engine.text.InputException;

/** Plain decimal numbers, without the hexadecimal, suffixes, NaN and infinity that Java's own parsers let in. */
public final class Numbers {
    /** Programs write 5000.0 for 5000, but 5.000 may be five thousand. */
    private static final Pattern WHOLE = Pattern.compile("([+-]?\\d++)(?:\\.00?)?");

    private static final Pattern DECIMAL = Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");

    private Numbers() {}

    /** A whole number from {@code min} to {@code max}. */
    public static long parseWhole(String text, long min, long max) {
        Matcher number = WHOLE.matcher(text.strip());
        if (!number.matches()) {
            throw new InputException(PlainText.quoted(text) + " is not a whole number.");
        }
        try {
            long value = Long.parseLong(number.group(1));
            if (value < min || value > max) {
                throw outOfRange(text, min, max);
            }
            return value;
        } catch (NumberFormatException beyondLong) {
            throw outOfRange(text, min, max);
        }
    }

    /** A finite number, with a decimal point and an exponent if need be. */
    public static double parseDecimal(String text) {
        String number = text.strip();
        if (!isDecimal(number)) {
            throw new InputException(PlainText.quoted(text) + " is not a number. Write one like 12 or 0.5.");
        }
        double value = Double.parseDouble(number);
        if (Double.isInfinite(value)) {
            throw new InputException(PlainText.quoted(text) + " is too large a number.");
        }
        return value;
    }

    /** Whether the text has the form that {@link #parseDecimal} reads. */
    public static boolean isDecimal(String text) {
        return DECIMAL.matcher(text).matches();
    }

    private static InputException outOfRange(String text, long min, long max) {
        return new InputException(PlainText.quoted(text) + " is out of range. Give " + min + " to " + max + ".");
    }
}
