package plaza.loadgen.experiment.capacity;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.TextPlot;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tone;
import plaza.loadgen.report.render.html.Chart;

/** Says what a search has found: the range in which the limit lies, what ran out, and every trial. */
final class CapacityReport {
    private final CapacitySearch search;
    private final ExperimentReport report = new ExperimentReport("plaza capacity", "trials");
    private final boolean isPartial;
    private final Trial.Limit limit;

    private CapacityReport(CapacitySearch search) {
        this.search = search;
        isPartial = search.next().isPresent();
        limit = search.lowestFailing()
                .map(failing -> failing.lastFailure().limit())
                .orElse(Trial.Limit.NONE);
    }

    static ExperimentReport of(CapacitySearch search) {
        CapacityReport result = new CapacityReport(search);
        result.conclude();
        result.listTrials();
        result.plotLatency();
        return result.report;
    }

    private void conclude() {
        boolean isLowerBound = isPartial || limit != Trial.Limit.SERVER;
        Optional<Standing> failing = search.lowestFailing();
        report.json()
                .put("clients", search.clients())
                .put("fails_at", failing.map(Standing::clients).orElse(null))
                .put("at_least", isLowerBound)
                .put(
                        "confirmed",
                        search.highestPassing().filter(Standing::isSettled).isPresent())
                .put("limited_by", Names.of(limit))
                .put(
                        "cause",
                        failing.flatMap(standing -> standing.lastFailure().finding())
                                .map(finding -> finding.cause().key())
                                .orElse(null))
                .put("partial", isPartial);
        String why = failing.map(CapacityReport::whyItFails)
                .orElse(isPartial ? "No trial had failed." : "No number failed. Raise --max-clients to look further.");

        Optional<Standing> passing = search.highestPassing();
        if (passing.isPresent()) {
            String range = isLowerBound || failing.isEmpty()
                    ? "The thresholds hold for at least " + Amounts.count(search.clients(), "client")
                    : "The limit is between %s and %s. The thresholds hold for %1$s"
                            .formatted(
                                    Amounts.count(search.clients()),
                                    Amounts.count(failing.get().clients(), "client"));
            report.conclude(
                    isLowerBound ? Tone.WARNING : Tone.GOOD,
                    isPartial ? "PARTIAL" : "CAPACITY",
                    "%s, in %s. %s".formatted(range, shareOf(passing.get().passes(), passing.get()), why));
        } else {
            report.conclude(Tone.BAD, isPartial ? "PARTIAL" : "NONE", "No number of clients passed. " + why);
            report.missThresholds();
            if (limit == Trial.Limit.GENERATOR) {
                report.invalid("The generator ran out in the smallest trial, so nothing is known of the server.");
            }
        }
    }

    private static String whyItFails(Standing failing) {
        Trial trial = failing.lastFailure();
        return "At %s the %s in %s: %s"
                        .formatted(
                                Amounts.count(trial.clients()),
                                trial.result(),
                                shareOf(failing.failures(), failing),
                                trial.detail())
                + trial.finding().map(finding -> " " + finding.text()).orElse("");
    }

    private static String shareOf(int trials, Standing standing) {
        return trials + " of " + Amounts.count(standing.trials().size(), "trial");
    }

    private void listTrials() {
        Table table = new Table("clients", "result", "why").words(1, 2);
        for (Trial trial : search.trials()) {
            table.row(
                    trial.passed() ? Tone.PLAIN : Tone.WARNING,
                    Amounts.count(trial.clients()),
                    trial.result(),
                    trial.detail());
            report.addRow()
                    .put("clients", trial.clients())
                    .put("passed", trial.passed())
                    .put("limited_by", Names.of(trial.limit()))
                    .put("detail", trial.detail())
                    .put(
                            "latency_ms",
                            trial.latency().map(Trial.Latency::millis).orElse(null));
        }
        report.table(table);
    }

    private void plotLatency() {
        List<Trial> timed = search.trials().stream()
                .filter(trial -> trial.latency().isPresent())
                .toList();
        if (timed.stream().map(Trial::clients).distinct().count() < 2) {
            return;
        }
        String figure = timed.get(0).latency().orElseThrow().figure();
        TextPlot plot =
                new TextPlot(PlainText.of(figure) + " by clients, at worst, log scales: o passed, x failed, * both");
        Chart chart = new Chart(
                figure,
                "The slowest of the trials of each number of clients.",
                new Chart.Axis("clients", Unit.NUMBER, Chart.Scale.LOG),
                new Chart.Axis("", Unit.MILLISECONDS, Chart.Scale.LOG));
        for (boolean passed : new boolean[] {true, false}) {
            Map<Integer, Double> slowest = timed.stream()
                    .filter(trial -> trial.passed() == passed)
                    .collect(Collectors.toMap(
                            Trial::clients,
                            trial -> trial.latency().orElseThrow().millis(),
                            Math::max,
                            TreeMap::new));
            double[] clients =
                    slowest.keySet().stream().mapToDouble(Integer::doubleValue).toArray();
            double[] millis =
                    slowest.values().stream().mapToDouble(Double::doubleValue).toArray();
            plot.points(passed ? 'o' : 'x', clients, millis);
            chart.line(passed ? "passed" : "failed", Chart.Stroke.DOTTED, clients, millis);
        }
        report.plot(plot.draw(), chart);
    }
}
