package plaza.loadgen.report.view;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import plaza.engine.text.PlainText;
import plaza.loadgen.report.Amounts;
import plaza.loadgen.report.Counter;
import plaza.loadgen.report.Distribution;
import plaza.loadgen.report.Figures;
import plaza.loadgen.report.Metric;
import plaza.loadgen.report.Pool;
import plaza.loadgen.report.Rate;
import plaza.loadgen.report.RebuildReason;
import plaza.loadgen.report.Report;
import plaza.loadgen.report.ServerStats;
import plaza.loadgen.report.Unit;

/** Draws a few sentences from the figures, gravest first. Each names the cohort, the cause and what to look at. */
public final class Findings {
    /** A view that fills faster than this does so before a player notices. */
    private static final double NOTICEABLE_BACKLOG_MILLIS = 250;

    /** Two tails that are closer than this differ by a scheduler's whim. */
    private static final double NOTICEABLE_DELAY_MILLIS = 10;
    /** A rare late tick or frame is any machine's noise. */
    private static final double NOTICEABLE_SHARE = 0.01;

    /** Where the server itself starts to warn. */
    private static final double NEARLY_FULL = 0.8;

    private final Report report;
    private final Figures total;
    private final List<String> findings = new ArrayList<>();

    private Findings(Report report) {
        this.report = report;
        this.total = report.total();
    }

    /** The findings; a run without trouble may have none. */
    public static List<String> of(Report report) {
        Findings found = new Findings(report);
        found.divergences();
        found.closes();
        report.servers().forEach(found::server);
        found.stalls();
        found.rebuilds();
        found.backlogs();
        found.underruns();
        found.slowestCohort();
        found.warmUp();
        found.unharmedCohorts();
        return List.copyOf(found.findings);
    }

    private void divergences() {
        if (total.count(Counter.DIVERGENCES) > 0) {
            boolean naive = "naive".equalsIgnoreCase(report.run().options().get("Recovery"));
            findings.add(
                    where("divergence", figures -> figures.count(Counter.DIVERGENCES))
                            + ": a mirror did not match the server's digest. "
                            + (naive
                                    ? "Recovery=naive never makes good a lost frame; use Recovery=proven."
                                    : "Unless the cohort corrupts its own mirror, as drift does, this is a bug: record it with --capture."));
        }
    }

    private void closes() {
        total.closes().forEach((code, count) -> {
            if (count > 0) {
                findings.add(where("close", figures -> figures.closes().getOrDefault(code, 0L))
                                .replaceFirst("closes?", "$0 with code " + code)
                        + Advice.onClose(code));
            }
        });
    }

    private void server(ServerStats server) {
        String name = report.servers().size() > 1 ? server.target() : "the server";
        double ticks = server.number("ticks").orElse(0);
        double overruns = server.number("overruns").orElse(0);
        if (ticks > 0 && overruns > NOTICEABLE_SHARE * ticks) {
            findings.add(Amounts.format(overruns / ticks, Unit.SHARE) + " of the ticks on " + name
                    + " overran, which delays every cohort. Look at Workers, --tick-rate and the server's cores.");
        }
        for (Pool pool : Pool.values()) {
            long refusals = (long) server.number(pool.path("refusals")).orElse(0);
            double budget = server.number(pool.path("budget_bytes")).orElse(0);
            double peak = server.number(pool.path("peak_bytes")).orElse(0);
            String subject = "The " + pool.key() + " pool on " + name;
            if (refusals > 0) {
                findings.add(subject + " bound " + Amounts.count(refusals, "time") + ". Raise " + pool.option() + ".");
            } else if (budget > 0 && peak > NEARLY_FULL * budget) {
                findings.add(subject + " reached " + Amounts.format(peak / budget, Unit.SHARE)
                        + " of its budget. Look at " + pool.option() + ".");
            }
        }
    }

    private void stalls() {
        Distribution stalls = total.histogram(Metric.STALL_RUN);
        if (!stalls.isEmpty()) {
            findings.add(whereAndLongest("stall", Metric.STALL_RUN) + ". "
                    + Advice.onStalls(skipped("lag"), skipped("socket"), skipped("pool")));
        }
    }

    /** Names the cohort that had the most of something, and the one that had the longest if that is another. */
    private String whereAndLongest(String noun, Metric metric) {
        ToLongFunction<Figures> count = figures -> figures.histogram(metric).count();
        String longestIn =
                mostOf(figures -> (long) figures.histogram(metric).max()).getKey();
        String elsewhere = longestIn.equals(mostOf(count).getKey()) ? "" : ", in " + PlainText.quoted(longestIn) + ",";
        return where(noun, count) + "; the longest" + elsewhere + " took "
                + Amounts.format(total.histogram(metric).max(), metric.unit());
    }

    private double skipped(String cause) {
        return report.servers().stream()
                .mapToDouble(
                        server -> server.number("counters.skipped_" + cause).orElse(0))
                .sum();
    }

    private void rebuilds() {
        ToLongFunction<Figures> rebuilds = figures -> figures.count(Counter.REBUILDS);
        if (rebuilds.applyAsLong(total) > 0) {
            Figures cohort = mostOf(rebuilds).getValue();
            RebuildReason reason =
                    Collections.max(List.of(RebuildReason.values()), Comparator.comparingLong(cohort::count));
            findings.add(where("rebuild", rebuilds) + " ("
                    + Amounts.format(cohort.rate(Rate.REBUILDS_PER_CLIENT_MINUTE), Unit.NUMBER)
                    + " per client-minute), most often for " + reason.key() + ": " + Advice.onRebuild(reason));
        }
    }

    private void backlogs() {
        Distribution backlogs = total.histogram(Metric.ENTER_BACKLOG);
        if (backlogs.max() >= NOTICEABLE_BACKLOG_MILLIS) {
            findings.add(whereAndLongest("enter backlog", Metric.ENTER_BACKLOG) + ", with up to "
                    + Amounts.format(total.histogram(Metric.ENTER_BACKLOG_DEPTH).max(), Unit.ENTITIES)
                    + " enters owed. Look at EnterBudgetPerFrame and FrameBytes.");
        }
    }

    private void underruns() {
        if (total.count(Counter.UNDERRUNS) > NOTICEABLE_SHARE * total.count(Counter.FRAMES)) {
            findings.add(
                    where("underrun", figures -> figures.count(Counter.UNDERRUNS))
                            + ": frames came after the instant at which they were to be drawn. Look at frame_latency, and at the link's loss and jitter.");
        }
    }

    private void slowestCohort() {
        Comparator<Map.Entry<String, Figures>> byTail = Comparator.comparingDouble(cohort -> tailOf(cohort.getValue()));
        List<Map.Entry<String, Figures>> ranked = report.cohorts().entrySet().stream()
                .filter(cohort ->
                        !cohort.getValue().histogram(Metric.FRAME_LATENCY).isEmpty())
                .sorted(byTail.reversed())
                .toList();
        if (ranked.size() > 1
                && isNoticeablyAbove(
                        tailOf(ranked.get(0).getValue()), tailOf(ranked.get(1).getValue()))) {
            findings.add(
                    "Frames came latest in " + PlainText.quoted(ranked.get(0).getKey()) + ": p99 is "
                            + Amounts.format(tailOf(ranked.get(0).getValue()), Unit.MILLISECONDS)
                            + " there and at most "
                            + Amounts.format(tailOf(ranked.get(1).getValue()), Unit.MILLISECONDS)
                            + " elsewhere. Look at that cohort's link and reading speed, and judge the others with COHORT:frame_latency.p99.");
        }
    }

    /** What a mix is usually run to learn: whether the troubled clients hurt the rest. */
    private void unharmedCohorts() {
        List<String> unharmed = report.cohorts().entrySet().stream()
                .filter(cohort -> cohort.getValue().count(Counter.FRAMES) > 0 && incidents(cohort.getValue()) == 0)
                .map(cohort -> PlainText.quoted(cohort.getKey()))
                .toList();
        if (incidents(total) > 0 && !unharmed.isEmpty()) {
            findings.add(
                    "No client in " + String.join(" or ", unharmed) + " stalled, rebuilt, diverged or was closed.");
        }
    }

    private static long incidents(Figures figures) {
        return figures.histogram(Metric.STALL_RUN).count()
                + figures.count(Counter.REBUILDS)
                + figures.count(Counter.DIVERGENCES)
                + figures.closeCount();
    }

    private static double tailOf(Figures figures) {
        return figures.histogram(Metric.FRAME_LATENCY).percentile(99);
    }

    private static boolean isNoticeablyAbove(double millis, double otherMillis) {
        return millis > 2 * otherMillis && millis - otherMillis > NOTICEABLE_DELAY_MILLIS;
    }

    private void warmUp() {
        double whole = total.histogram(Metric.FRAME_LATENCY).percentile(99);
        Distribution steady = report.steady().histogram(Metric.FRAME_LATENCY);
        if (!steady.isEmpty() && isNoticeablyAbove(whole, steady.percentile(99))) {
            findings.add("The tail of frame_latency is from the first "
                    + Amounts.format(report.run().schedule().warmUp()) + ": p99 is "
                    + Amounts.format(whole, steady.unit()) + " with them and "
                    + Amounts.format(steady.percentile(99), steady.unit())
                    + " without. Judge steady:frame_latency.p99, or lengthen --ramp.");
        }
    }

    /** Says which cohort had most of something: "92% of 50 stalls were in 'slow'". */
    private String where(String noun, ToLongFunction<Figures> count) {
        Map.Entry<String, Figures> cohort = mostOf(count);
        long all = count.applyAsLong(total);
        long most = count.applyAsLong(cohort.getValue());
        String name = PlainText.quoted(cohort.getKey());
        if (all == 1) {
            return "The one " + noun + " was in " + name;
        }
        if (all == 2 && most == all) {
            return "Both " + noun + "s were in " + name;
        }
        String share = most == all ? "All " : (long) (100.0 * most / all) + "% of ";
        return share + Amounts.count(all, noun) + " were in " + name;
    }

    private Map.Entry<String, Figures> mostOf(ToLongFunction<Figures> count) {
        return Collections.max(
                report.cohorts().entrySet(), Comparator.comparingLong(cohort -> count.applyAsLong(cohort.getValue())));
    }
}
