package plaza.loadgen.experiment.measure;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Unit;

/** Draws a sweep's two curves in ASCII, on logarithmic axes. */
final class SweepPlot {
    private static final int COLUMNS = 64;
    private static final int ROWS = 16;
    private static final int LABEL_COLUMNS = 11;

    private SweepPlot() {}

    static String draw(String metricName, double[] x, double[] stagedMillis, double[] collapsedMillis) {
        double least = Math.min(StatUtils.min(stagedMillis), StatUtils.min(collapsedMillis));
        double most = Math.max(StatUtils.max(stagedMillis), StatUtils.max(collapsedMillis));
        char[][] cells = new char[ROWS][];
        Arrays.setAll(cells, row -> " ".repeat(COLUMNS).toCharArray());
        for (int i = 0; i < x.length; i++) {
            int column = place(x[i], x[0], x[x.length - 1], COLUMNS);
            int staged = place(stagedMillis[i], least, most, ROWS);
            int collapsed = place(collapsedMillis[i], least, most, ROWS);
            cells[staged][column] = 's';
            cells[collapsed][column] = staged == collapsed ? '*' : 'c';
        }
        StringBuilder text =
                new StringBuilder(metricName + " by work units, log scales: s staged, c collapsed, * both\n");
        for (int row = ROWS - 1; row >= 0; row--) {
            String label = row % 5 == 0
                    ? Amounts.format(least * Math.pow(most / least, row / (ROWS - 1.0)), Unit.MILLISECONDS)
                    : "";
            text.append(padLeft(label, LABEL_COLUMNS))
                    .append((" |" + new String(cells[row])).stripTrailing())
                    .append('\n');
        }
        String first = Amounts.count(Math.round(x[0]));
        return text + " ".repeat(LABEL_COLUMNS) + " +" + "-".repeat(COLUMNS) + "\n" + " ".repeat(LABEL_COLUMNS + 2)
                + first + padLeft(Amounts.count(Math.round(x[x.length - 1])), COLUMNS - first.length()) + "\n";
    }

    private static int place(double value, double least, double most, int cells) {
        return (int) Math.round(Math.log(value / least) / Math.log(most / least) * (cells - 1));
    }

    private static String padLeft(String text, int columns) {
        return " ".repeat(Math.max(0, columns - text.length())) + text;
    }
}
