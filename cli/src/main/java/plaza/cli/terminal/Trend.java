package plaza.cli.terminal;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.Tone;
import plaza.loadgen.report.render.terminal.Style;

/** One figure's recent values, as a row that ends in a sparkline. */
final class Trend {
    /** Two minutes, which is as much as a wide terminal shows. */
    private static final int MOST_VALUES = 120;

    private static final int ROW_COLUMNS = cells("", "", "", "").length();

    private final String name;
    private final Unit unit;
    private final Deque<OptionalDouble> values = new ArrayDeque<>();

    Trend(String name, Unit unit) {
        this.name = name;
        this.unit = unit;
    }

    static String heading(Style style, String name, String first, String second, String third, String sparkline) {
        return style.bold(cells(name, first, second, third)) + style.paint(Tone.MUTED, sparkline);
    }

    void add(OptionalDouble value) {
        if (values.size() == MOST_VALUES) {
            values.removeFirst();
        }
        values.addLast(value);
    }

    /** The latest value, between two others that go with it. */
    String row(OptionalDouble before, OptionalDouble after, Style style, int columns) {
        return cells(name, format(before), format(latest()), format(after)) + sparkline(style, columns - ROW_COLUMNS);
    }

    /** The latest value, and the mean and the peak of those that are kept. */
    String row(Style style, int columns) {
        double[] known = values.stream().flatMapToDouble(OptionalDouble::stream).toArray();
        String mean = format(Arrays.stream(known).average());
        String peak = format(Arrays.stream(known).max());
        return cells(name, format(latest()), mean, peak) + sparkline(style, columns - ROW_COLUMNS);
    }

    /** Heights run from zero, so that a steady figure looks steady. A second without samples is a gap. */
    private String sparkline(Style style, int columns) {
        List<OptionalDouble> shown =
                values.stream().skip(Math.max(0, values.size() - columns)).toList();
        double peak =
                shown.stream().flatMapToDouble(OptionalDouble::stream).max().orElse(0);
        // A full block would run into the row above.
        String levels = style.unicode() ? "▁▂▃▄▅▆▇" : "_.-=+*#";
        double perLevel = peak > 0 ? peak / (levels.length() - 1) : 1;
        return style.accent(shown.stream()
                .map(value -> value.isEmpty()
                        ? " "
                        : String.valueOf(levels.charAt((int) Math.round(Math.max(0, value.getAsDouble()) / perLevel))))
                .collect(Collectors.joining()));
    }

    private OptionalDouble latest() {
        return values.isEmpty() ? OptionalDouble.empty() : values.getLast();
    }

    private String format(OptionalDouble value) {
        return Amounts.format(value, unit);
    }

    private static String cells(String name, String first, String second, String third) {
        return String.format(Locale.ROOT, "%-14s%10s%10s%10s  ", name, first, second, third);
    }
}
