package plaza.loadgen.experiment.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.TextPlot;
import plaza.loadgen.experiment.measure.stats.ArmVerdict;
import plaza.loadgen.experiment.measure.stats.Contrast;
import plaza.loadgen.experiment.measure.stats.Crossing;
import plaza.loadgen.experiment.measure.stats.Estimate;
import plaza.loadgen.experiment.measure.timing.ArmTiming;
import plaza.loadgen.experiment.measure.timing.Round;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.html.Chart;

/**
 * The collapsed tick against the staged one at each size of a sweep. The staged arm is the first.
 *
 * @param points by rising work units
 * @param alpha the chance of a miss, which the points share
 */
record SweepCurve(List<Point> points, int repeats, double alpha) {
    /** @param wakesHelpers whether the staged tick did. If it did not, the two kinds of tick are the same. */
    record Point(int sessions, double workUnits, boolean wakesHelpers, MetricSamples metric, Contrast contrast) {
        double[] logRatios() {
            double[][] samples = metric.samples();
            return IntStream.range(0, metric.repeats())
                    .mapToDouble(i -> Math.log(samples[1][i] / samples[0][i]))
                    .toArray();
        }

        /**
         * Whether the collapsed tick is surely like this, by more than the margin. A gain that only seems to pass the margin
         * would change the answer from one run to the next.
         */
        boolean isClearly(ArmVerdict verdict) {
            return wakesHelpers && contrast.isBeyondMargin() && contrast.verdict() == verdict;
        }
    }

    /** A size that adds no work units, as when sessions are refused, is left out. */
    static SweepCurve of(List<Round> rounds, TickMetric objective, double margin, double alpha) {
        List<Point> points = new ArrayList<>();
        int sizes = rounds.isEmpty() ? 0 : rounds.get(0).timings().size();
        double last = 0;
        for (int size = 0; size < sizes; size++) {
            List<ArmTiming> staged = stagedAt(size, rounds);
            double workUnits =
                    staged.stream().mapToLong(ArmTiming::workUnits).average().orElseThrow();
            if (workUnits > last) {
                MetricSamples metric = objective.samples(rounds, 2, size, alpha);
                boolean wakesHelpers =
                        staged.stream().anyMatch(timing -> timing.cost().helperCpuMillis() > 0);
                points.add(new Point(
                        staged.get(0).sessions(),
                        workUnits,
                        wakesHelpers,
                        metric,
                        metric.between(0, 1, margin, sizes)));
                last = workUnits;
            }
        }
        return new SweepCurve(points, rounds.size(), alpha);
    }

    double[] workUnits() {
        return points.stream().mapToDouble(Point::workUnits).toArray();
    }

    Optional<Crossing> crossing() {
        return Crossing.find(workUnits(), points.stream().map(Point::logRatios).toArray(double[][]::new), alpha);
    }

    /** The share by which collapsing can be faster at any size. To hold at all of them it needs no correction. */
    double largestGain() {
        return points.stream()
                .filter(Point::wakesHelpers)
                .mapToDouble(point -> Math.expm1(
                        -Estimate.of(point.logRatios(), alpha).oneSided().low()))
                .reduce(0, Math::max);
    }

    /** Writes the table and the picture. */
    void show(ExperimentReport report) {
        double[] x = workUnits();
        String metricName = points.get(0).metric().name();
        report.json().put("metric", metricName);
        Table table = new Table("sessions", "work units", "staged", "collapsed", "collapsed against staged");
        for (int i = 0; i < x.length; i++) {
            Point point = points.get(i);
            MetricSamples metric = point.metric();
            double[] ratio = point.contrast().figures();
            table.row(
                    Amounts.count(point.sessions()),
                    Amounts.count(Math.round(x[i])),
                    metric.meanText(0),
                    metric.meanText(1),
                    metric.text(point.contrast()));
            report.addRow()
                    .put("sessions", point.sessions())
                    .put("work_units", Math.round(x[i]))
                    .put("staged_ms", metric.mean(0))
                    .put("collapsed_ms", metric.mean(1))
                    .put("ratio", ratio[0])
                    .put("ratio_low", ratio[1])
                    .put("ratio_high", ratio[2])
                    .put("wakes_workers", point.wakesHelpers());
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

    private static List<ArmTiming> stagedAt(int size, List<Round> rounds) {
        return rounds.stream().map(round -> round.timing(size, 0)).toList();
    }
}
