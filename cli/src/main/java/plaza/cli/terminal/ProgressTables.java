package plaza.cli.terminal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Schedule;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tables;
import plaza.loadgen.report.render.Tone;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.Progress;

/** How a run stands so far: its clients, cohorts and thresholds. */
public final class ProgressTables {

    private ProgressTables() {}

    /** Such as "98 open (10 paused), 2 joining". */
    public static String clients(Progress progress) {
        List<String> parts = new ArrayList<>();
        parts.add(Amounts.count(progress.count(ClientState.OPEN)) + " open"
                + (progress.paused() > 0 ? " (" + Amounts.count(progress.paused()) + " paused)" : ""));
        mention(parts, progress.count(ClientState.CONNECTING) + progress.count(ClientState.JOINING), "joining");
        mention(parts, progress.count(ClientState.BACKING_OFF), "waiting to retry");
        mention(parts, progress.count(ClientState.LEAVING), "leaving");
        mention(parts, progress.count(ClientState.CLOSED), "not connected");
        return String.join(", ", parts);
    }

    public static Table cohorts(Map<String, ? extends Figures> cohorts) {
        if (!cohorts.values().stream().allMatch(cohort -> cohort.metrics().areOfPlaza())) {
            return Tables.messageCohorts(cohorts);
        }
        Table table =
                new Table("cohort", "joined", "frame p99", "freezes", "stalls", "rebuilds", "divergences", "closes");
        cohorts.forEach((name, cohort) -> table.row(
                cohort.count(Counter.DIVERGENCES) + cohort.closeCount() > 0 ? Tone.WARNING : Tone.PLAIN,
                name,
                Amounts.count(cohort.count(Clients.JOINED)),
                cohort.histogram(Metric.FRAME_LATENCY).percentileText(99),
                Amounts.count(cohort.histogram(Metric.FREEZE).count()),
                Amounts.count(cohort.histogram(Metric.STALL_RUN).count()),
                Amounts.count(cohort.count(Counter.REBUILDS)),
                Amounts.count(cohort.count(Counter.DIVERGENCES)),
                Amounts.count(cohort.closeCount())));
        return table;
    }

    static Table thresholds(List<Threshold> thresholds, Progress progress) {
        Table table = new Table("threshold", "so far", "").words(2);
        if (thresholds.isEmpty()) {
            return table;
        }
        Report soFar = reportOf(progress);
        for (Threshold threshold : thresholds) {
            if (threshold.isKnownOnlyAtTheEnd()) {
                table.row(Tone.MUTED, threshold.toString(), "-", "judged at the end");
                continue;
            }
            Judgement judged = threshold.judge(soFar);
            if (judged.passed()) {
                table.row(Tone.GOOD, judged.expression(), judged.measured(), "holds");
            } else if (judged.value().isPresent()) {
                table.row(Tone.BAD, judged.expression(), judged.measured(), "FAILING");
            } else {
                table.row(Tone.MUTED, judged.expression(), "no data", "");
            }
        }
        return table;
    }

    /** Thresholds judge a report, and read only its figures. */
    private static Report reportOf(Progress progress) {
        Schedule schedule = new Schedule(Duration.ZERO, Duration.ZERO, progress.planned(), progress.elapsed());
        Report.Builder report = Report.builder(new Run(
                "", 0, "", Run.Mode.LIVE, Instant.EPOCH, schedule, Map.of(), Map.of(), Machine.current(), null));
        progress.cohorts().forEach(report::cohort);
        return report.build();
    }

    static void mention(List<String> parts, long count, String state) {
        if (count > 0) {
            parts.add(Amounts.count(count) + " " + state);
        }
    }
}
