package plaza.loadgen.report.findings;

import static plaza.loadgen.report.findings.Evidence.NOTICEABLE_MILLIS;
import static plaza.loadgen.report.findings.Evidence.NOTICEABLE_SHARE;
import static plaza.loadgen.report.findings.Evidence.millis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import plaza.engine.internal.frame.EventQueue;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Pool;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.RebuildReason;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.spec.workload.FaultSchedule;

/** Says what happened and to whom, gravest first, and blames nothing. */
final class Symptoms {
    /** The operating system's scheduling alone can put two p99s this far apart. */
    private static final double NOTICEABLE_DELAY_MILLIS = 10;

    /** Where the server itself starts to warn. */
    private static final double NEARLY_FULL = 0.8;

    private final Evidence evidence;
    private final List<Cause> causes;
    private final Report report;
    private final Figures total;
    private final CohortBreakdown breakdown;
    private final List<String> symptoms = new ArrayList<>();

    private Symptoms(Evidence evidence, List<Cause> causes) {
        this.evidence = evidence;
        this.causes = causes;
        report = evidence.report();
        total = report.total();
        breakdown = new CohortBreakdown(report);
    }

    /** Takes the causes that were found. Where there is none, a symptom says more about where to look. */
    static List<String> of(Evidence evidence, List<Cause> causes) {
        Symptoms found = new Symptoms(evidence, causes);
        found.divergences();
        found.closes();
        found.missedEvents();
        found.freezes();
        found.stalls();
        found.rebuilds();
        found.lostSeats();
        found.backlogs();
        found.frames("lost frame", Counter.LOST_FRAMES, ".");
        found.frames("underrun", Counter.UNDERRUNS, ": frames came after the instant at which they were to be drawn.");
        found.slowestCohort();
        found.warmUp();
        evidence.report().servers().forEach(found::nearlyFullPools);
        found.unharmedCohorts();
        return found.symptoms;
    }

    private List<CohortEvidence> cohorts() {
        return report.cohorts().entrySet().stream()
                .map(cohort -> new CohortEvidence(evidence, cohort.getKey(), cohort.getValue(), false))
                .toList();
    }

    private void divergences() {
        if (total.count(Counter.DIVERGENCES) > 0 && !total.metrics().areOfPlaza()) {
            symptoms.add(
                    breakdown.of("divergence", Counter.DIVERGENCES)
                            + ": a patch referred to what the mirror lacked. Check how the room changes its sets, arrays and views.");
        } else if (total.count(Counter.DIVERGENCES) > 0) {
            boolean isUnexplained = !causes.contains(Cause.NAIVE_RECOVERY)
                    && cohorts().stream()
                            .anyMatch(cohort -> cohort.count(Counter.DIVERGENCES) > 0
                                    && cohort.faults(FaultSchedule.Kind.DRIFT).isEmpty());
            symptoms.add(breakdown.of("divergence", Counter.DIVERGENCES)
                    + ": a mirror did not match the server's digest."
                    + (isUnexplained
                            ? " Only a cohort that corrupts its own mirror, such as drift, should diverge. For any other, record a run with --capture to find the bug."
                            : ""));
        }
    }

    private void closes() {
        total.closes().forEach((code, count) -> {
            if (count > 0) {
                symptoms.add(breakdown.ofCloses(code)
                        + (total.metrics().areOfPlaza()
                                ? Explanations.ofClose(code)
                                : Explanations.ofStandardClose(code)));
            }
        });
    }

    private void missedEvents() {
        if (total.count(Counter.EVENTS_MISSED) > 0) {
            symptoms.add(breakdown.of("missed event", Counter.EVENTS_MISSED)
                    + ": a client was more than " + Amounts.count(EventQueue.CAPACITY, "event")
                    + " behind. Send fewer events, and keep what a client must know in an entity.");
        }
    }

    private void freezes() {
        if (total.histogram(Metric.FREEZE).max() >= NOTICEABLE_MILLIS) {
            symptoms.add(breakdown.withLongest("freeze", Metric.FREEZE) + ".");
        }
    }

    private void stalls() {
        if (!total.histogram(Metric.STALL_RUN).isEmpty()) {
            symptoms.add(breakdown.withLongest("stall", Metric.STALL_RUN) + "."
                    + (causes.isEmpty() ? whyFramesWereHeld() : ""));
        }
    }

    /** Ticks that catch up run back to back and find earlier frames unwritten, so that count says nothing of sockets. */
    private String whyFramesWereHeld() {
        long lag = evidence.serverCount(Stat.SKIPPED_LAG);
        long socket = evidence.serverCount(Stat.SKIPPED_SOCKET);
        if (lag > socket) {
            return " The server held most of those frames back because acks were late.";
        }
        boolean neverCaughtUp = report.servers().stream()
                .allMatch(server -> server.tickLateness()
                        .samples()
                        .filter(lateness -> lateness.max() < evidence.tickMillis())
                        .isPresent());
        return socket > 0 && neverCaughtUp
                ? " The server held most of those frames back because earlier ones were still waiting to be written to the socket."
                : "";
    }

    private void rebuilds() {
        ToLongFunction<Figures> rebuilds = figures -> figures.count(Counter.REBUILDS);
        if (rebuilds.applyAsLong(total) > 0) {
            Figures cohort = breakdown.cohortWithMost(rebuilds).getValue();
            RebuildReason reason =
                    Collections.max(List.of(RebuildReason.values()), Comparator.comparingLong(cohort::count));
            symptoms.add(breakdown.of("rebuild", Counter.REBUILDS) + " ("
                    + Amounts.format(cohort.rate(Rate.REBUILDS_PER_CLIENT_MINUTE), Unit.NUMBER)
                    + " per client-minute)"
                    + (cohort.count(reason) == 0
                            ? "."
                            : ", most often for " + reason.key() + ": " + Explanations.ofRebuild(reason)));
        }
    }

    private void lostSeats() {
        if (total.count(Counter.SEATS_LOST) > 0) {
            symptoms.add(
                    breakdown.of("lost seat", Counter.SEATS_LOST)
                            + ". A room keeps a dropped client's seat only if it calls allowReconnection, so those clients joined as new players.");
        }
    }

    private void backlogs() {
        if (total.histogram(Metric.ENTER_BACKLOG).max() >= NOTICEABLE_MILLIS) {
            symptoms.add(breakdown.withLongest("enter backlog", Metric.ENTER_BACKLOG) + ", with up to "
                    + Amounts.format(total.histogram(Metric.ENTER_BACKLOG_DEPTH).max(), Unit.ENTITIES)
                    + " entities waiting to enter a view.");
        }
    }

    private void frames(String noun, Counter counter, String ending) {
        if (total.count(counter) > NOTICEABLE_SHARE * total.count(Counter.FRAMES)) {
            symptoms.add(breakdown.of(noun, counter) + ending);
        }
    }

    private void slowestCohort() {
        List<Map.Entry<String, Figures>> ranked = report.cohorts().entrySet().stream()
                .filter(cohort ->
                        !cohort.getValue().histogram(Metric.FRAME_LATENCY).isEmpty())
                .sorted(Comparator.comparingDouble(cohort -> -p99Of(cohort.getValue())))
                .toList();
        if (ranked.size() < 2) {
            return;
        }
        double worst = p99Of(ranked.get(0).getValue());
        double next = p99Of(ranked.get(1).getValue());
        if (isNoticeablyAbove(worst, next)) {
            symptoms.add(
                    "Frames were slowest in " + PlainText.quoted(ranked.get(0).getKey()) + ": p99 is "
                            + millis(worst) + " there and at most " + millis(next)
                            + " elsewhere."
                            + new Times(report)
                                    .ofWorst(ranked.get(0).getKey(), Metric.FRAME_LATENCY, 99)
                                    .map(when -> " It was highest" + when + ".")
                                    .orElse("")
                            + " Judge the others with COHORT:frame_latency.p99.");
        }
    }

    private void warmUp() {
        Distribution steady = report.steady().histogram(Metric.FRAME_LATENCY);
        if (!steady.isEmpty() && isNoticeablyAbove(p99Of(total), steady.percentile(99))) {
            symptoms.add("The slowest frames came in the first "
                    + Amounts.format(report.run().schedule().warmUp()) + ": frame_latency.p99 is "
                    + millis(p99Of(total)) + " for the whole run and " + millis(steady.percentile(99)) + " after that."
                    + (causes.isEmpty() ? " Judge steady:frame_latency.p99, or lengthen --ramp." : ""));
        }
    }

    private void nearlyFullPools(ServerStats server) {
        for (Pool pool : Pool.values()) {
            ServerStats.PoolUsage usage = server.pool(pool.key());
            double budget = usage.budgetBytes().orElse(0);
            double peak = usage.peakBytes().orElse(0);
            if (usage.refusals().orElse(0) == 0 && budget > 0 && peak > NEARLY_FULL * budget) {
                symptoms.add("The " + pool.key() + " pool on " + evidence.nameOf(server) + " reached "
                        + Amounts.format(peak / budget, Unit.SHARE) + " of its budget. Look at " + pool.option() + ".");
            }
        }
    }

    /** What a mix is usually run to learn: whether the troubled clients hurt the rest. */
    private void unharmedCohorts() {
        List<String> unharmed = cohorts().stream()
                .filter(cohort -> cohort.count(Counter.FRAMES) > 0 && cohort.incidents() == 0)
                .filter(cohort -> cohort.figures().histogram(Metric.FREEZE).max() < NOTICEABLE_MILLIS)
                .map(CohortEvidence::quotedName)
                .toList();
        if (!unharmed.isEmpty() && cohorts().stream().anyMatch(cohort -> cohort.incidents() > 0)) {
            symptoms.add(
                    "No client in " + String.join(" or ", unharmed) + " stalled, rebuilt, diverged or was closed.");
        }
    }

    private static double p99Of(Figures figures) {
        return figures.histogram(Metric.FRAME_LATENCY).percentile(99);
    }

    private static boolean isNoticeablyAbove(double millis, double otherMillis) {
        return millis > 2 * otherMillis && millis - otherMillis > NOTICEABLE_DELAY_MILLIS;
    }
}
