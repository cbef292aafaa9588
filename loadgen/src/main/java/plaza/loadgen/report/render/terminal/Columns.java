package plaza.loadgen.report.render.terminal;

import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;

/** Measures, pads and wraps plain text by the columns that it takes on a terminal. */
final class Columns {

    private Columns() {}

    static int width(String text) {
        return text.codePoints().map(WCWidth::wcwidth).sum();
    }

    static String padRight(String text, int columns) {
        return text + " ".repeat(Math.max(0, columns - width(text)));
    }

    static String padLeft(String text, int columns) {
        return " ".repeat(Math.max(0, columns - width(text))) + text;
    }

    /** At least one line. Lines break at spaces, and within a word only if it is longer than a line. */
    static List<String> wrap(String text, int columns) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        do {
            int end = endOfLine(text, start, columns);
            lines.add(text.substring(start, end));
            start = text.startsWith(" ", end) ? end + 1 : end;
        } while (start < text.length());
        return lines;
    }

    private static int endOfLine(String text, int start, int columns) {
        int lastSpace = start;
        int used = 0;
        for (int end = start; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
            lastSpace = text.charAt(end) == ' ' ? end : lastSpace;
            used += WCWidth.wcwidth(text.codePointAt(end));
            if (used > columns && end > start) {
                return lastSpace > start ? lastSpace : end;
            }
        }
        return text.length();
    }
}
