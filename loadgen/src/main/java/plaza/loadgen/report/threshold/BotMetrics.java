package plaza.loadgen.report.threshold;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.spec.steps.Steps;
import plaza.loadgen.spec.workload.Workload;

/** What is known, before a run, of the metrics that its bots and steps will record. */
public final class BotMetrics {
    public static final Counter TIMEOUTS = Counter.named("timeouts");
    public static final Counter CHECKS_FAILED = Counter.named("checks_failed");

    /** Messages that waited for a bot until there was no room for them. */
    public static final Counter MESSAGES_DROPPED = Counter.named("messages_dropped");

    /** Of the timers, and of the counters. It leaves room in a report for the counters that plaza adds. */
    public static final int MAX_OF_A_KIND = Tally.MAX_CUSTOM - 4;

    private BotMetrics() {}

    /** The names that a user cannot give to a metric. */
    public static Set<String> reservedNames() {
        Stream<Counter> counters = Stream.of(TIMEOUTS, CHECKS_FAILED, MESSAGES_DROPPED);
        return Stream.concat(MetricPath.builtInNames().stream(), counters.map(Counter::name))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Those that the workload is sure to have. Its counters are in the report even if they stay at zero. */
    public static MetricSet declaredBy(Workload workload) {
        List<Counter> counters = hasCode(workload)
                ? List.of(TIMEOUTS, CHECKS_FAILED)
                : workload.hasBots() ? List.of(TIMEOUTS) : List.of();
        return Steps.in(workload).map(Steps::metrics).reduce(new MetricSet(List.of(), counters), MetricSet::plus);
    }

    /** The metrics to read a figure's path against. Code may record any name, so with that the path is taken at its word. */
    public static MetricSet expected(String path, MetricSet builtIn, Workload workload, boolean addsCode) {
        MetricSet declared = builtIn.plus(declaredBy(workload));
        return addsCode || hasCode(workload)
                ? declared.plus(MetricPath.withBotsMetric(path).custom())
                : declared;
    }

    private static boolean hasCode(Workload workload) {
        return workload.cohorts().stream().anyMatch(cohort -> cohort.bot() != null && !(cohort.bot() instanceof Steps));
    }
}
