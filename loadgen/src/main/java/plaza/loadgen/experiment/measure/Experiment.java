package plaza.loadgen.experiment.measure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.engine.options.Setting;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.stats.Estimate;
import plaza.loadgen.experiment.measure.stats.Finding;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.workload.Workload;

/**
 * All that one {@code plaza measure} asks.
 *
 * @param scenario the workload, and the thresholds that rule arms out
 * @param metric what to rank by, as the user wrote it
 * @param margin the share within which a change counts as none
 * @param programs for each arm, the main class and arguments that run its {@link TickTimer}
 */
public record Experiment(
        Question question, Scenario scenario, @Nullable String metric, double margin, List<List<String>> programs) {

    /** Finds the mistakes in the question first, and then answers it within the allowance. */
    public ExperimentReport run(TimeBudget allowance, Consumer<String> progress) {
        Setting<?> setting = question.setting();
        IntStream.range(0, arms()).forEach(arm -> question.arm(arm, scenario));
        scenario.thresholds().forEach(Threshold::requireExact);
        ExperimentReport sheet =
                new ExperimentReport("plaza measure " + setting, question.isSweep() ? "points" : "arms");
        sheet.json().put("option", setting.name()).put("margin", margin).put("confidence", 1 - Estimate.ALPHA);
        describe(sheet);
        Conclusion conclusion = question.isTimed()
                ? new ShapeTiming(this, sheet).run(allowance, progress)
                : new TradeOff(this, sheet).run(allowance, progress);
        if (sheet.outcome() == Outcome.INVALID) {
            conclusion = new Conclusion(Finding.INCONCLUSIVE, "These figures cannot be trusted.", null);
        }
        boolean isPartial = allowance.interrupted().getAsBoolean();
        sheet.json().put("partial", isPartial);
        if (isPartial) {
            sheet.warn("Interrupted: the figures are from the repeats that had finished.");
        }
        conclusion.write(setting, sheet);
        return sheet;
    }

    int arms() {
        return question.values().size();
    }

    /** Writes each arm's row, and ranks the arms, given the thresholds that each has missed. */
    Conclusion judge(
            List<Figure> figures,
            @Nullable Figure objective,
            Map<Integer, String> missed,
            Duration spent,
            ExperimentReport sheet) {
        for (int arm = 0; arm < arms(); arm++) {
            String value = question.values().get(arm);
            ObjectNode row = sheet.addRow().put("value", value).put("ruled_out_by", missed.get(arm));
            for (Figure figure : figures) {
                figure.write(arm, margin, row);
            }
            if (missed.containsKey(arm)) {
                sheet.note(value + " is ruled out by " + missed.get(arm) + ".");
            }
        }
        if (missed.size() == arms()) {
            sheet.missThresholds();
        }
        int repeats = figures.get(0).repeats();
        sheet.json().put("metric", objective == null ? null : objective.name()).put("repeats", repeats);
        int mostRepeats = question.isTimed() ? Integer.MAX_VALUE : TradeOff.MOST_SEEDS;
        return repeats == 0
                ? Conclusion.NO_DATA
                : Conclusion.rank(question.values(), missed.keySet(), objective, margin, spent, mostRepeats);
    }

    /** A table with a row for each arm, and for each figure its mean and its interval against the first arm. */
    Table contrasts(List<Figure> figures) {
        Table table = new Table(Stream.concat(
                        Stream.of("value"),
                        figures.stream().flatMap(figure -> Stream.of(figure.name(), "against the first")))
                .toArray(String[]::new));
        for (int arm = 0; arm < arms() && figures.get(0).repeats() > 0; arm++) {
            List<String> cells = new ArrayList<>(List.of(question.values().get(arm)));
            for (Figure figure : figures) {
                cells.add(figure.meanText(arm));
                cells.add(arm == 0 ? "" : figure.text(figure.against(arm, margin)));
            }
            table.row(cells.toArray(String[]::new));
        }
        return table;
    }

    private void describe(ExperimentReport sheet) {
        Workload workload = scenario.workload();
        String mix = workload.cohorts().stream()
                .map(cohort -> cohort.name() + "=" + Amounts.exact(cohort.weight()))
                .collect(Collectors.joining(","));
        sheet.fact("option", question.setting().name());
        sheet.fact("server", String.join(" ", scenario.server().toArguments()));
        sheet.fact(
                "clients",
                "%s (%s) on %s, link %s"
                        .formatted(workload.stages().clients(), mix, Names.of(scenario.transport()), workload.link()));
        sheet.machine();
        if (!Exercise.defaultsFor(question.setting()).equals(Scenario.defaults())) {
            sheet.note("What no flag or file sets in the workload below is chosen to exercise this option.");
        }
    }
}
