package plaza.loadgen.experiment.measure;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import plaza.engine.internal.support.text.Units;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.SweepCurve.Point;
import plaza.loadgen.experiment.measure.stats.ArmVerdict;
import plaza.loadgen.experiment.measure.stats.Crossing;
import plaza.loadgen.report.model.Amounts;

/** Says from a sweep's curve below which work units the tick should collapse. */
record Sweep(Experiment experiment, SweepCurve curve) {
    /** A crossing is placed well enough once its interval is no wider than the step from one size to the next. */
    private static final double SETTLED_SPAN = 2;

    /** Whether more rounds would leave the answer as it is. */
    boolean isSettled() {
        if (curve.points().isEmpty() || workers() == 1) {
            return true;
        }
        if (!anyIsClearly(ArmVerdict.BETTER)) {
            return curve.largestGain() <= experiment.margin() && answer().verdict() != ArmVerdict.INCONCLUSIVE;
        }
        return curve.points().stream().allMatch(point -> point.contrast().isDecisive())
                || curve.crossing()
                        .filter(crossing -> crossing.high() <= SETTLED_SPAN * crossing.low())
                        .isPresent();
    }

    Conclusion conclude(ExperimentReport report) {
        ArrayNode arms = report.json()
                .put("repeats", curve.repeats())
                .putNull("crossing")
                .putArray("arms");
        arms.addObject().put("value", "0").put("shape", "staged");
        arms.addObject().put("value", "max").put("shape", "collapsed");
        if (curve.repeats() < 2 || curve.points().isEmpty()) {
            return Conclusion.NO_DATA;
        }
        curve.show(report);
        curve.points().stream()
                .takeWhile(point -> !point.wakesHelpers())
                .reduce((smaller, larger) -> larger)
                .ifPresent(largest -> report.note(
                        "Up to %s work units a staged tick woke no other worker, so the option cannot matter there."
                                .formatted(text(largest.workUnits()))));
        crossing()
                .ifPresent(crossing -> report.json()
                        .putObject("crossing")
                        .put("work_units", Math.round(crossing.at()))
                        .put("low", Math.round(crossing.low()))
                        .put("high", Math.round(crossing.high())));
        return answer();
    }

    private Conclusion answer() {
        if (workers() == 1) {
            return new Conclusion(
                    ArmVerdict.NO_DIFFERENCE, "No crossing: with one worker, both shapes run on one thread.", "0");
        }
        return crossing().map(this::withCrossing).orElseGet(this::withoutCrossing);
    }

    /** A gain that may be within the margin at every size is no reason to change the default. */
    private Optional<Crossing> crossing() {
        return workers() > 1 && anyIsClearly(ArmVerdict.BETTER) ? curve.crossing() : Optional.empty();
    }

    private Conclusion withCrossing(Crossing crossing) {
        return new Conclusion(
                ArmVerdict.BETTER,
                "Below about %s work units (95%% interval: %s to %s), sharing the tick among %s workers costs more than it saves, so a collapsed tick wins."
                        .formatted(text(crossing.at()), text(crossing.low()), text(crossing.high()), workers()),
                BigDecimal.valueOf(Math.round(crossing.at()))
                        .round(new MathContext(2))
                        .toPlainString());
    }

    private Conclusion withoutCrossing() {
        List<Point> points = curve.points();
        if (points.stream()
                .allMatch(point -> !point.wakesHelpers() || point.contrast().verdict() == ArmVerdict.NO_DIFFERENCE)) {
            return new Conclusion(
                    ArmVerdict.NO_DIFFERENCE,
                    "No crossing: the shapes are within %s %s."
                            .formatted(Units.formatPercent(experiment.margin()), range()),
                    "0");
        }
        boolean collapsedWins = anyIsClearly(ArmVerdict.BETTER);
        boolean stagedWins = anyIsClearly(ArmVerdict.WORSE);
        if (stagedWins && !collapsedWins) {
            Point firstWin = clearly(ArmVerdict.WORSE).get(0);
            return new Conclusion(
                    ArmVerdict.WORSE,
                    "No crossing %s: the staged tick wins from %s work units, and collapsing gains at most %s%% at any size."
                            .formatted(
                                    range(), text(firstWin.workUnits()), (long) Math.ceil(100 * curve.largestGain())),
                    "0");
        }
        if (collapsedWins && !stagedWins) {
            List<Point> wins = clearly(ArmVerdict.BETTER);
            double lastWin = wins.get(wins.size() - 1).workUnits();
            return new Conclusion(
                    ArmVerdict.BETTER,
                    "No crossing %s: the collapsed tick wins up to %s work units, and the staged tick nowhere."
                            .formatted(range(), text(lastWin)),
                    Long.toString(Math.round(lastWin) + 1));
        }
        return new Conclusion(
                ArmVerdict.INCONCLUSIVE,
                "Not enough data to place a crossing " + range() + ".",
                "Four times the --budget halves the intervals.",
                "0");
    }

    private boolean anyIsClearly(ArmVerdict verdict) {
        return !clearly(verdict).isEmpty();
    }

    private List<Point> clearly(ArmVerdict verdict) {
        return curve.points().stream().filter(point -> point.isClearly(verdict)).toList();
    }

    private String range() {
        double[] x = curve.workUnits();
        return "from %s to %s work units, with %s workers".formatted(text(x[0]), text(x[x.length - 1]), workers());
    }

    private int workers() {
        return experiment.scenario().server().options().get(EngineOptions.WORKERS);
    }

    private static String text(double workUnits) {
        return Amounts.count(Math.round(workUnits));
    }
}
