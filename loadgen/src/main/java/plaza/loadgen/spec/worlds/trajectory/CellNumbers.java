package plaza.loadgen.spec.worlds.trajectory;

import java.util.Optional;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** Reads one file's numbers. It may use either decimal mark but not both, since one would then group thousands. */
final class CellNumbers {
    private static final char MINUS_SIGN = '−';

    private static final Pattern AS_IF_THOUSANDS = Pattern.compile("[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}");

    private boolean hasCertainFraction;
    private String firstWithPoint = "";
    private String firstWithComma = "";

    static boolean isNumber(String cell) {
        // A comma at either end of a number separates it from the next, as in "780, 7, 1, 2".
        return !cell.startsWith(",") && !cell.endsWith(",") && Numbers.isDecimal(normalise(cell));
    }

    /** A number within {@code limit} of zero. */
    double decimal(String cell, long limit) {
        if (!isNumber(cell)) {
            throw new InputException(PlainText.quoted(cell) + " is not a number. Correct the row or remove it.");
        }
        checkMark(cell);
        double value = Double.parseDouble(normalise(cell));
        if (Math.abs(value) > limit) {
            throw new InputException(
                    PlainText.quoted(cell) + " is out of range. Give -" + limit + " to " + limit + ".");
        }
        return value;
    }

    /** A whole number within {@code limit} of zero, which may be written as {@code 10.0} or {@code 1e1}. */
    long whole(String cell, long limit) {
        double value = decimal(cell, limit);
        if (value != Math.rint(value)) {
            throw new InputException(PlainText.quoted(cell)
                    + " is not a whole number. Frames and ids are whole: check the row, or give --columns.");
        }
        return (long) value;
    }

    /** A number such as 1,150, if every decimal mark in the file could as well be separating thousands. */
    Optional<String> ambiguousNumber() {
        return Optional.of(firstWithPoint + firstWithComma).filter(first -> !first.isEmpty() && !hasCertainFraction);
    }

    private void checkMark(String cell) {
        hasCertainFraction = hasCertainFraction
                || (hasMark(cell) && !AS_IF_THOUSANDS.matcher(cell).matches());
        if (firstWithPoint.isEmpty() && cell.contains(".")) {
            firstWithPoint = cell;
        }
        if (firstWithComma.isEmpty() && cell.contains(",")) {
            firstWithComma = cell;
        }
        if (!firstWithPoint.isEmpty() && !firstWithComma.isEmpty()) {
            throw new InputException("The file has both " + PlainText.quoted(firstWithPoint) + " and "
                    + PlainText.quoted(firstWithComma) + ". Use one decimal mark, and no thousands separator.");
        }
    }

    static boolean hasMark(String cell) {
        return cell.contains(".") || cell.contains(",");
    }

    private static String normalise(String cell) {
        return cell.replace(',', '.').replace(MINUS_SIGN, '-');
    }
}
