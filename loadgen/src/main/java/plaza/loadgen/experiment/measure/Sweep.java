package plaza.loadgen.experiment.measure;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import plaza.engine.internal.support.text.Units;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.stats.Contrast;
import plaza.loadgen.experiment.measure.stats.Crossing;
import plaza.loadgen.experiment.measure.stats.Finding;
import plaza.loadgen.experiment.measure.timing.Round;
import plaza.loadgen.experiment.measure.timing.Turn;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.html.Chart;

/** Finds the work units at which a staged tick overtakes a collapsed one. The staged arm is the first. */
final class Sweep {
    private final Experiment experiment;
    private final int repeats;
    private final List<Point> points = new ArrayList<>();

    private record Point(int sessions, double workUnits, Figure figure) {
        double[] logRatios() {
            double[][] samples = figure.samples();
            return IntStream.range(0, figure.repeats())
                    .mapToDouble(i -> Math.log(samples[1][i] / samples[0][i]))
                    .toArray();
        }
    }

    /** Takes the figure at each size. A size that adds no work units, as when sessions are refused, is left out. */
    Sweep(Experiment experiment, List<Round> rounds, List<Figure> curve) {
        this.experiment = experiment;
        repeats = rounds.size();
        double last = 0;
        for (int size = 0; size < curve.size() && repeats > 0; size++) {
            List<Turn> turns = rounds.get(0).turns(size, 0);
            double workUnits =
                    turns.stream().mapToLong(Turn::workUnits).average().orElse(0);
            if (workUnits > last) {
                points.add(new Point(turns.get(0).sessions(), workUnits, curve.get(size)));
                last = workUnits;
            }
        }
    }

    /** Counts of sessions that halve from the most down to one. */
    static List<Integer> sizesUpTo(int most) {
        return IntStream.iterate(most, size -> size > 0, size -> size / 2)
                .sorted()
                .boxed()
                .toList();
    }

    Conclusion conclude(ExperimentReport sheet) {
        ArrayNode arms =
                sheet.json().put("repeats", repeats).putNull("crossing").putArray("arms");
        arms.addObject().put("value", "0").put("shape", "staged");
        arms.addObject().put("value", "max").put("shape", "collapsed");
        if (repeats < 2 || points.isEmpty()) {
            return Conclusion.NO_DATA;
        }
        List<Contrast> contrasts = points.stream()
                .map(point -> Contrast.of(
                        point.figure().samples()[0],
                        point.figure().samples()[1],
                        experiment.margin(),
                        points.size(),
                        false))
                .toList();
        double[] x = points.stream().mapToDouble(Point::workUnits).toArray();
        show(x, contrasts, sheet);
        int workers = experiment.scenario().server().options().get(EngineOptions.WORKERS);
        if (workers == 1) {
            return new Conclusion(
                    Finding.NO_DIFFERENCE, "No crossing: with one worker, both shapes run on one thread.", "0");
        }
        Optional<Crossing> found = Crossing.find(
                        x, points.stream().map(Point::logRatios).toArray(double[][]::new))
                .filter(crossing -> anyIs(Finding.BETTER, contrasts));
        if (found.isEmpty()) {
            return withoutCrossing(
                    contrasts,
                    "from %s to %s work units, with %s workers".formatted(text(x[0]), text(x[x.length - 1]), workers));
        }
        Crossing crossing = found.get();
        sheet.json()
                .putObject("crossing")
                .put("work_units", Math.round(crossing.at()))
                .put("low", Math.round(crossing.low()))
                .put("high", Math.round(crossing.high()));
        return new Conclusion(
                Finding.BETTER,
                "With %s workers, a collapsed tick wins below about %s work units (95%% interval: %s to %s). A server's /stats gives its own work_units."
                        .formatted(workers, text(crossing.at()), text(crossing.low()), text(crossing.high())),
                BigDecimal.valueOf(Math.round(crossing.at()))
                        .round(new MathContext(2))
                        .toPlainString());
    }

    private static boolean anyIs(Finding finding, List<Contrast> contrasts) {
        return contrasts.stream().anyMatch(contrast -> contrast.finding() == finding);
    }

    private Conclusion withoutCrossing(List<Contrast> contrasts, String range) {
        boolean collapsedWins = anyIs(Finding.BETTER, contrasts);
        boolean stagedWins = anyIs(Finding.WORSE, contrasts);
        if (contrasts.stream().allMatch(contrast -> contrast.finding() == Finding.NO_DIFFERENCE)) {
            return new Conclusion(
                    Finding.NO_DIFFERENCE,
                    "No crossing: the shapes are within " + Units.formatPercent(experiment.margin()) + " " + range
                            + ".",
                    "0");
        }
        if (stagedWins && !collapsedWins) {
            return new Conclusion(
                    Finding.WORSE,
                    "No crossing found " + range + ": wherever the shapes can be told apart, the staged tick wins.",
                    "0");
        }
        if (collapsedWins && !stagedWins) {
            int last = IntStream.range(0, points.size())
                    .filter(i -> contrasts.get(i).finding() == Finding.BETTER)
                    .max()
                    .orElseThrow();
            return new Conclusion(
                    Finding.BETTER,
                    "No crossing found " + range
                            + ": wherever the shapes can be told apart, the collapsed tick wins. The value below covers the largest such size.",
                    Long.toString(Math.round(points.get(last).workUnits()) + 1));
        }
        return new Conclusion(
                Finding.INCONCLUSIVE,
                "Not enough data to place a crossing " + range + ". Four times the --budget halves the intervals.",
                "0");
    }

    private void show(double[] x, List<Contrast> contrasts, ExperimentReport sheet) {
        String metric = points.get(0).figure().name();
        sheet.json().put("metric", metric);
        Table table = new Table("sessions", "work units", "staged", "collapsed", "collapsed against staged");
        for (int i = 0; i < x.length; i++) {
            Point point = points.get(i);
            Figure figure = point.figure();
            double[] ratio = contrasts.get(i).figures();
            table.row(
                    Amounts.count(point.sessions()),
                    text(x[i]),
                    figure.meanText(0),
                    figure.meanText(1),
                    figure.text(contrasts.get(i)));
            sheet.addRow()
                    .put("sessions", point.sessions())
                    .put("work_units", Math.round(x[i]))
                    .put("staged_ms", figure.mean(0))
                    .put("collapsed_ms", figure.mean(1))
                    .put("ratio", ratio[0])
                    .put("ratio_low", ratio[1])
                    .put("ratio_high", ratio[2]);
        }
        sheet.table(table);
        double[] staged =
                points.stream().mapToDouble(point -> point.figure().mean(0)).toArray();
        double[] collapsed =
                points.stream().mapToDouble(point -> point.figure().mean(1)).toArray();
        Chart chart = new Chart(
                        metric,
                        "Both shapes of the tick, by sessions times watched blocks.",
                        new Chart.Axis("work units", Unit.NUMBER, Chart.Scale.LOG),
                        new Chart.Axis("", Unit.MILLISECONDS, Chart.Scale.LOG))
                .line("staged", Chart.Stroke.DOTTED, x, staged)
                .line("collapsed", Chart.Stroke.DOTTED, x, collapsed);
        sheet.picture(SweepPlot.draw(metric, x, staged, collapsed), chart);
    }

    private static String text(double workUnits) {
        return Amounts.count(Math.round(workUnits));
    }
}
