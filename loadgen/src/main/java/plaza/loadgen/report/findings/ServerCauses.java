package plaza.loadgen.report.findings;

import static plaza.loadgen.report.findings.Evidence.NOTICEABLE_MILLIS;
import static plaza.loadgen.report.findings.Evidence.millis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import plaza.engine.internal.wire.Close;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Unit;

/** Finds a world that threw, and the server's limits that were reached. */
final class ServerCauses {
    private ServerCauses() {}

    static List<Finding> of(Evidence evidence) {
        List<Finding> findings = new ArrayList<>();
        worldThrew(evidence.report().total()).ifPresent(findings::add);
        for (ServerStats server : evidence.report().servers()) {
            for (ServerLimit limit : ServerLimit.values()) {
                if (limit.countOn(server) > 0) {
                    findings.add(limit.findingOn(server, evidence.nameOf(server)));
                }
            }
        }
        evidence.option(EngineOptions.ENTER_BUDGET_PER_FRAME)
                .flatMap(budget -> enterBudget(evidence, budget))
                .ifPresent(findings::add);
        return findings;
    }

    private static Optional<Finding> worldThrew(Figures total) {
        long closes = total.closes().getOrDefault(Close.OUR_FAULT, 0L);
        return closes == 0
                ? Optional.empty()
                : Optional.of(new Finding(
                        Cause.WORLD_THREW,
                        "An exception in the world's code or in the tick closed " + Amounts.count(closes, "session")
                                + " with code 1011. The server's log says where."));
    }

    /** A stall, a small frame or a slow link also keeps enters waiting, so the budget must account for half the wait. */
    private static Optional<Finding> enterBudget(Evidence evidence, int budget) {
        Figures total = evidence.report().total();
        double waitMillis = total.histogram(Metric.ENTER_BACKLOG).max();
        double owed = total.histogram(Metric.ENTER_BACKLOG_DEPTH).max();
        double leastMillis = Math.ceil(owed / budget) * evidence.tickMillis();
        if (waitMillis < NOTICEABLE_MILLIS || leastMillis < Math.max(NOTICEABLE_MILLIS, waitMillis / 2)) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                Cause.ENTER_BUDGET,
                "Views were slow to fill: " + Amounts.format(owed, Unit.ENTITIES)
                        + " entities were waiting to enter one, and at " + Amounts.count(budget)
                        + " a frame that takes " + millis(leastMillis)
                        + ". Raise EnterBudgetPerFrame, or shrink the view."));
    }
}
