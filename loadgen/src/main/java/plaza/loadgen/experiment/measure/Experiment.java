package plaza.loadgen.experiment.measure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.engine.options.Setting;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.stats.ArmVerdict;
import plaza.loadgen.experiment.measure.stats.Estimate;
import plaza.loadgen.experiment.measure.timing.ShapeTimer;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.BotFaultException;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.WorldLog;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Workload;

/**
 * All that one {@code plaza measure} asks.
 *
 * @param scenario the workload, and the thresholds that rule arms out
 * @param metricName what to rank by, as the user wrote it
 * @param margin the share within which a change counts as none
 * @param timer for a shape of the tick
 */
public record Experiment(
        OptionValues option, Scenario scenario, @Nullable String metricName, double margin, ShapeTimer timer) {

    /** Checks the values and the thresholds first, and then measures within the budget. */
    public ExperimentReport run(TimeBudget budget, Consumer<String> progress) {
        Setting<?> setting = option.setting();
        IntStream.range(0, arms()).forEach(arm -> option.arm(arm, scenario));
        scenario.thresholds().forEach(Threshold::requireExact);
        ExperimentReport report =
                new ExperimentReport("plaza measure " + setting, option.isSweep() ? "points" : "arms");
        report.json().put("option", setting.name()).put("margin", margin).put("confidence", 1 - Estimate.ALPHA);
        describe(report);
        Conclusion conclusion = measure(report, budget, progress);
        if (report.outcome() == Outcome.INVALID) {
            conclusion = new Conclusion(ArmVerdict.INCONCLUSIVE, "These figures cannot be trusted.", null);
        }
        boolean isPartial = budget.interrupted().getAsBoolean();
        report.json().put("partial", isPartial);
        if (isPartial) {
            report.warn("Interrupted: the figures are from the repeats that had finished.");
        }
        conclusion.write(setting, report);
        return report;
    }

    int arms() {
        return option.values().size();
    }

    Ranking rank(@Nullable MetricSamples objective, Set<Integer> ruledOut) {
        return new Ranking(option.values(), ruledOut, objective, margin);
    }

    /** Writes each arm's row, and ranks the arms, given the thresholds that each has missed. */
    Conclusion judge(
            List<MetricSamples> metrics,
            @Nullable MetricSamples objective,
            Map<Integer, String> missed,
            Duration spent,
            ExperimentReport report) {
        for (int arm = 0; arm < arms(); arm++) {
            String value = option.values().get(arm);
            ObjectNode row = report.addRow().put("value", value).put("ruled_out_by", missed.get(arm));
            for (MetricSamples metric : metrics) {
                metric.write(arm, margin, row);
            }
            if (missed.containsKey(arm)) {
                report.note(value + " is ruled out by " + missed.get(arm) + ".");
            }
        }
        if (missed.size() == arms()) {
            report.missThresholds();
        }
        int repeats = metrics.get(0).repeats();
        report.json().put("metric", objective == null ? null : objective.name()).put("repeats", repeats);
        int maxRepeats = option.isTimed() ? Integer.MAX_VALUE : SimulatedArms.MAX_SEEDS;
        return repeats == 0
                ? Conclusion.NO_DATA
                : rank(objective, missed.keySet()).conclude(spent, maxRepeats);
    }

    /** A table with a row for each arm, and for each metric its mean and its interval against the first arm. */
    Table contrasts(List<MetricSamples> metrics) {
        Table table = new Table(Stream.concat(
                        Stream.of("value"),
                        metrics.stream().flatMap(metric -> Stream.of(metric.name(), "against the first")))
                .toArray(String[]::new));
        for (int arm = 0; arm < arms() && metrics.get(0).repeats() > 0; arm++) {
            List<String> cells = new ArrayList<>(List.of(option.values().get(arm)));
            for (MetricSamples metric : metrics) {
                cells.add(metric.meanText(arm));
                cells.add(arm == 0 ? "" : metric.text(metric.against(arm, margin)));
            }
            table.row(cells.toArray(String[]::new));
        }
        return table;
    }

    /** A bot's fault says nothing of the value that it happened under. */
    private Conclusion measure(ExperimentReport report, TimeBudget budget, Consumer<String> progress) {
        try {
            return option.isTimed()
                    ? new ShapeTiming(this, report).run(budget, progress)
                    : new SimulatedArms(this, report).run(budget, progress);
        } catch (BotFaultException fault) {
            WorldLog.split(fault.getMessage(), report::invalid);
            return Conclusion.NO_DATA;
        }
    }

    private void describe(ExperimentReport report) {
        Workload workload = scenario.workload();
        String mix = workload.cohorts().stream()
                .map(cohort -> cohort.name() + "=" + Amounts.exact(cohort.weight()))
                .collect(Collectors.joining(","));
        report.json()
                .put(ProtocolSpec.WIRE, Integer.toString(workload.protocol().wire()));
        report.fact("option", option.setting().name());
        report.fact("server", String.join(" ", scenario.server().toArguments()));
        report.fact(
                "clients",
                "%s (%s) on %s, wire %s, link %s"
                        .formatted(
                                workload.stages().clients(),
                                mix,
                                Names.of(scenario.transport()),
                                workload.protocol().wire(),
                                workload.link()));
        report.machine();
        if (!option.isTimed() || !OptionWorkload.of(option.setting()).scenario().equals(Scenario.defaults())) {
            report.note("The workload below is chosen to exercise this option. Your flags and files override it.");
        }
    }
}
