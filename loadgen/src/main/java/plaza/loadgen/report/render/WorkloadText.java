package plaza.loadgen.report.render;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.spec.steps.Steps;
import plaza.loadgen.spec.workload.Arrivals;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.PlannedCohort;
import plaza.loadgen.spec.workload.PlannedLoad;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** Puts a report's load into words. An entry of the workload that the plan does not cover is given as it was saved. */
final class WorkloadText {
    private WorkloadText() {}

    /** Such as "100 clients over ws in town at 20 Hz; 4 commands/s each". */
    static String of(Report report) {
        Map<String, String> rest = new LinkedHashMap<>(report.run().workload());
        List<String> phrases = new ArrayList<>();
        take(rest, "clients", phrases, count -> count + (count.equals("1") ? " client" : " clients"));
        take(rest, Workload.PROTOCOL, phrases, protocol -> "speaking " + protocol);
        take(rest, "transport", phrases, transport -> "over " + transport);
        take(rest, "world", phrases, world -> "in " + world);
        take(rest, "tick_rate_hz", phrases, hertz -> "at " + hertz + " Hz");
        List<String> parts = new ArrayList<>(phrases.isEmpty() ? List.of() : List.of(String.join(" ", phrases)));

        PlannedLoad plan = report.run().plan();
        if (plan != null && !plan.cohorts().isEmpty()) {
            rest.keySet().removeAll(Workload.entriesCoveredBy(plan));
            if (report.total().metrics().areOfPlaza()) {
                parts.add(commands(report, plan));
            }
            Impairment link = plan.cohorts().get(0).link();
            if (hasOneLink(plan) && !link.equals(Impairment.NONE)) {
                parts.add("link " + link);
            }
            if (plan.arrivals() != null) {
                parts.add(arrivals(plan.arrivals()));
            } else if (!plan.isRampThenSteady()) {
                parts.add("stages " + Stages.describe(plan.stages()));
            }
        }
        rest.forEach((name, value) -> parts.add(name + " " + value));
        return String.join("; ", parts);
    }

    /** Such as "healthy 90%, hidden 10% (pause for 5s every 15s)", or nothing if all clients are alike and have no fault. */
    static String mixOf(Run run) {
        PlannedLoad plan = run.plan();
        if (plan == null
                || (plan.cohorts().size() == 1 && plan.cohorts().get(0).faults().isEmpty())) {
            return "";
        }
        return plan.cohorts().stream().map(cohort -> cohort(plan, cohort)).collect(Collectors.joining(", "));
    }

    private static String arrivals(Arrivals arrivals) {
        return "arriving "
                + (arrivals.hasOneRate() ? "at " + arrivals.highestRate() : "in stages " + arrivals.describeStages())
                + ", and staying " + arrivals.stay() + " (about " + Amounts.count(arrivals.mostAtOnce()) + " at once)";
    }

    private static String commands(Report report, PlannedLoad plan) {
        List<String> bots = plan.cohorts().stream()
                .flatMap(cohort -> Stream.ofNullable(cohort.bot()))
                .distinct()
                .toList();
        if (!bots.isEmpty()) {
            return bots.stream().map(WorkloadText::bot).collect(Collectors.joining(", "));
        }
        // A world need not declare any command, whatever rate was planned.
        if (report.total().count(Counter.FRAMES) > 0
                && report.total().has(Counter.COMMANDS)
                && report.total().count(Counter.COMMANDS) == 0) {
            return "no commands";
        }
        DoubleSummaryStatistics rates = plan.cohorts().stream()
                .mapToDouble(PlannedCohort::commandsPerSecond)
                .summaryStatistics();
        String least = rates.getMin() == rates.getMax() ? "" : Amounts.format(rates.getMin(), Unit.NUMBER) + " to ";
        // A replay may go at another speed.
        String when = report.run().mode() == Run.Mode.REPLAYED ? " when recorded" : "";
        return least + perSecond(rates.getMax()) + " each" + when;
    }

    /** Leaves out a common link and the lowest command rate, which the workload's own line tells. */
    private static String cohort(PlannedLoad plan, PlannedCohort cohort) {
        List<String> traits = new ArrayList<>();
        cohort.faults().forEach(fault -> traits.add(fault.toString()));
        if (!hasOneLink(plan) && !cohort.link().equals(Impairment.NONE)) {
            traits.add(cohort.link().toString());
        }
        if (plan.cohorts().stream().anyMatch(other -> other.commandsPerSecond() < cohort.commandsPerSecond())) {
            traits.add(perSecond(cohort.commandsPerSecond()));
        }
        if (cohort.bot() != null
                && plan.cohorts().stream().map(PlannedCohort::bot).distinct().count() > 1) {
            traits.add(bot(cohort.bot()));
        }
        return cohort.name() + " " + Amounts.format(cohort.share(), Unit.SHARE)
                + (traits.isEmpty() ? "" : " (" + String.join(", ", traits) + ")");
    }

    private static String bot(String name) {
        return name.equals(Steps.NAME) ? name : "bot " + name;
    }

    private static boolean hasOneLink(PlannedLoad plan) {
        return plan.cohorts().stream().map(PlannedCohort::link).distinct().count() == 1;
    }

    private static String perSecond(double commands) {
        return Amounts.format(commands, Unit.NUMBER) + (commands == 1 ? " command/s" : " commands/s");
    }

    private static void take(Map<String, String> entries, String name, List<String> into, UnaryOperator<String> words) {
        String value = entries.remove(name);
        if (value != null) {
            into.add(words.apply(value));
        }
    }
}
