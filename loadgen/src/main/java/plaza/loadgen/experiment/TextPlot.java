package plaza.loadgen.experiment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Unit;

/** Draws points in ASCII, on logarithmic axes. A cell that two kinds of point share gets a star. */
public final class TextPlot {
    private static final int COLUMNS = 64;
    private static final int ROWS = 16;
    private static final int LABEL_COLUMNS = 11;

    private record Point(char mark, double x, double millis) {}

    private final String heading;
    private final List<Point> points = new ArrayList<>();

    public TextPlot(String heading) {
        this.heading = heading;
    }

    /** Adds points whose coordinates are all above zero. */
    public TextPlot points(char mark, double[] x, double[] millis) {
        for (int i = 0; i < x.length; i++) {
            points.add(new Point(mark, x[i], millis[i]));
        }
        return this;
    }

    public String draw() {
        DoubleSummaryStatistics across = points.stream().mapToDouble(Point::x).summaryStatistics();
        DoubleSummaryStatistics up = points.stream().mapToDouble(Point::millis).summaryStatistics();
        char[][] cells = new char[ROWS][];
        Arrays.setAll(cells, row -> " ".repeat(COLUMNS).toCharArray());
        for (Point point : points) {
            char[] row = cells[place(point.millis(), up, ROWS)];
            int column = place(point.x(), across, COLUMNS);
            row[column] = row[column] == ' ' || row[column] == point.mark() ? point.mark() : '*';
        }

        StringBuilder text = new StringBuilder(heading + "\n");
        for (int row = ROWS - 1; row >= 0; row--) {
            double millis = up.getMin() * Math.pow(up.getMax() / up.getMin(), row / (ROWS - 1.0));
            text.append(padLeft(row % 5 == 0 ? Amounts.format(millis, Unit.MILLISECONDS) : "", LABEL_COLUMNS))
                    .append((" |" + new String(cells[row])).stripTrailing())
                    .append('\n');
        }
        String first = Amounts.count(Math.round(across.getMin()));
        return text + " ".repeat(LABEL_COLUMNS) + " +" + "-".repeat(COLUMNS) + "\n" + " ".repeat(LABEL_COLUMNS + 2)
                + first + padLeft(Amounts.count(Math.round(across.getMax())), COLUMNS - first.length()) + "\n";
    }

    private static int place(double value, DoubleSummaryStatistics range, int cells) {
        return (int)
                Math.round(Math.log(value / range.getMin()) / Math.log(range.getMax() / range.getMin()) * (cells - 1));
    }

    private static String padLeft(String text, int columns) {
        return " ".repeat(Math.max(0, columns - text.length())) + text;
    }
}
