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
import plaza.loadgen.experiment.TextPlot;
import plaza.loadgen.experiment.measure.stats.ArmVerdict;
import plaza.loadgen.experiment.measure.stats.Contrast;
import plaza.loadgen.experiment.measure.stats.Crossing;
import plaza.loadgen.experiment.measure.timing.Round;
import plaza.loadgen.experiment.measure.timing.TickSample;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.html.Chart;

/** Finds the work units at which a staged tick overtakes a collapsed one. The staged arm is the first. */
final class Sweep {
    private final Experiment experiment;
    private final int repeats;
    private final List<Point> points = new ArrayList<>();

    private record Point(int sessions, double workUnits, MetricSamples metric) {
        double[] logRatios() {
            double[][] samples = metric.samples();
            return IntStream.range(0, metric.repeats())
                    .mapToDouble(i -> Math.log(samples[1][i] / samples[0][i]))
                    .toArray();
        }
    }

    /** Takes the metric at each size. A size that adds no work units, as when sessions are refused, is left out. */
    Sweep(Experiment experiment, List<Round> rounds, List<MetricSamples> curve) {
        this.experiment = experiment;
        repeats = rounds.size();
        double last = 0;
        for (int size = 0; size < curve.size() && repeats > 0; size++) {
            List<TickSample> turns = rounds.get(0).turns(size, 0);
            double workUnits =
                    turns.stream().mapToLong(TickSample::workUnits).average().orElse(0);
            if (workUnits > last) {
                points.add(new Point(turns.get(0).sessions(), workUnits, curve.get(size)));
                last = workUnits;
            }
        }
    }

    Conclusion conclude(ExperimentReport report) {
        ArrayNode arms =
                report.json().put("repeats", repeats).putNull("crossing").putArray("arms");
        arms.addObject().put("value", "0").put("shape", "staged");
        arms.addObject().put("value", "max").put("shape", "collapsed");
        if (repeats < 2 || points.isEmpty()) {
            return Conclusion.NO_DATA;
        }
        List<Contrast> contrasts = points.stream()
                .map(point -> point.metric().between(0, 1, experiment.margin(), points.size()))
                .toList();
        double[] x = points.stream().mapToDouble(Point::workUnits).toArray();
        show(x, contrasts, report);
        int workers = experiment.scenario().server().options().get(EngineOptions.WORKERS);
        if (workers == 1) {
            return new Conclusion(
                    ArmVerdict.NO_DIFFERENCE, "No crossing: with one worker, both shapes run on one thread.", "0");
        }
        // A gain that is within the margin at every size is no reason to change the default.
        Optional<Crossing> found = Crossing.find(
                        x, points.stream().map(Point::logRatios).toArray(double[][]::new))
                .filter(crossing -> anyIs(ArmVerdict.BETTER, contrasts));
        if (found.isEmpty()) {
            return withoutCrossing(
                    contrasts,
                    "from %s to %s work units, with %s workers".formatted(text(x[0]), text(x[x.length - 1]), workers));
        }
        Crossing crossing = found.get();
        report.json()
                .putObject("crossing")
                .put("work_units", Math.round(crossing.at()))
                .put("low", Math.round(crossing.low()))
                .put("high", Math.round(crossing.high()));
        return new Conclusion(
                ArmVerdict.BETTER,
                "With %s workers, a collapsed tick wins below about %s work units (95%% interval: %s to %s). A server's /stats gives its own work_units."
                        .formatted(workers, text(crossing.at()), text(crossing.low()), text(crossing.high())),
                BigDecimal.valueOf(Math.round(crossing.at()))
                        .round(new MathContext(2))
                        .toPlainString());
    }

    private static boolean anyIs(ArmVerdict verdict, List<Contrast> contrasts) {
        return contrasts.stream().anyMatch(contrast -> contrast.verdict() == verdict);
    }

    private Conclusion withoutCrossing(List<Contrast> contrasts, String range) {
        boolean collapsedWins = anyIs(ArmVerdict.BETTER, contrasts);
        boolean stagedWins = anyIs(ArmVerdict.WORSE, contrasts);
        if (contrasts.stream().allMatch(contrast -> contrast.verdict() == ArmVerdict.NO_DIFFERENCE)) {
            return new Conclusion(
                    ArmVerdict.NO_DIFFERENCE,
                    "No crossing: the shapes are within " + Units.formatPercent(experiment.margin()) + " " + range
                            + ".",
                    "0");
        }
        if (stagedWins && !collapsedWins) {
            return new Conclusion(
                    ArmVerdict.WORSE,
                    "No crossing found " + range + ": wherever the shapes can be told apart, the staged tick wins.",
                    "0");
        }
        if (collapsedWins && !stagedWins) {
            int last = IntStream.range(0, points.size())
                    .filter(i -> contrasts.get(i).verdict() == ArmVerdict.BETTER)
                    .max()
                    .orElseThrow();
            return new Conclusion(
                    ArmVerdict.BETTER,
                    "No crossing found " + range
                            + ": wherever the shapes can be told apart, the collapsed tick wins. The value below covers the largest such size.",
                    Long.toString(Math.round(points.get(last).workUnits()) + 1));
        }
        return new Conclusion(
                ArmVerdict.INCONCLUSIVE,
                "Not enough data to place a crossing " + range + ". Four times the --budget halves the intervals.",
                "0");
    }

    private void show(double[] x, List<Contrast> contrasts, ExperimentReport report) {
        String metricName = points.get(0).metric().name();
        report.json().put("metric", metricName);
        Table table = new Table("sessions", "work units", "staged", "collapsed", "collapsed against staged");
        for (int i = 0; i < x.length; i++) {
            Point point = points.get(i);
            MetricSamples metric = point.metric();
            double[] ratio = contrasts.get(i).figures();
            table.row(
                    Amounts.count(point.sessions()),
                    text(x[i]),
                    metric.meanText(0),
                    metric.meanText(1),
                    metric.text(contrasts.get(i)));
            report.addRow()
                    .put("sessions", point.sessions())
                    .put("work_units", Math.round(x[i]))
                    .put("staged_ms", metric.mean(0))
                    .put("collapsed_ms", metric.mean(1))
                    .put("ratio", ratio[0])
                    .put("ratio_low", ratio[1])
                    .put("ratio_high", ratio[2]);
        }
        report.table(table);
        double[] staged =
                points.stream().mapToDouble(point -> point.metric().mean(0)).toArray();
        double[] collapsed =
                points.stream().mapToDouble(point -> point.metric().mean(1)).toArray();
        Chart chart = new Chart(
                        metricName,
                        "Both shapes of the tick, by sessions times watched blocks.",
                        new Chart.Axis("work units", Unit.NUMBER, Chart.Scale.LOG),
                        new Chart.Axis("", Unit.MILLISECONDS, Chart.Scale.LOG))
                .line("staged", Chart.Stroke.DOTTED, x, staged)
                .line("collapsed", Chart.Stroke.DOTTED, x, collapsed);
        TextPlot plot = new TextPlot(metricName + " by work units, log scales: s staged, c collapsed, * both")
                .points('s', x, staged)
                .points('c', x, collapsed);
        report.plot(plot.draw(), chart);
    }

    private static String text(double workUnits) {
        return Amounts.count(Math.round(workUnits));
    }
}
