package plaza.loadgen.experiment.capacity;

import java.util.Optional;
import java.util.stream.Collectors;
import plaza.engine.internal.support.text.Names;
import plaza.loadgen.report.findings.Finding;
import plaza.loadgen.report.findings.Findings;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.threshold.Threshold;

/**
 * One run of a search, and what held it back, if anything did.
 *
 * @param finding the first cause that its report proves, if the server ran out
 */
public record Trial(int clients, Limit limit, String detail, Optional<Finding> finding, Optional<Latency> latency) {
    /** The time that is plotted against the clients. */
    public record Latency(String figure, double millis) {}

    public Trial(int clients, Limit limit, String detail) {
        this(clients, limit, detail, Optional.empty(), Optional.empty());
    }

    public enum Limit {
        NONE,
        SERVER,
        GENERATOR
    }

    /** Judges a report whose thresholds are judged. A generator that ran out says nothing of the server. */
    public static Trial of(int clients, Report report) {
        Trial judged = judge(clients, report);
        Optional<Finding> finding = Findings.of(report).stream()
                .filter(found -> judged.limit == Limit.SERVER && found.cause().isOfServer())
                .findFirst();
        return new Trial(clients, judged.limit, judged.detail, finding, latencyOf(report));
    }

    /** That of the first threshold on a time, or else the steady p99 of the frames. */
    private static Optional<Latency> latencyOf(Report report) {
        Latency ofFrames = new Latency(
                "steady:frame_latency.p99",
                report.steady().histogram(Metric.FRAME_LATENCY).percentile(99));
        return report.thresholds().stream()
                .filter(judgement -> judgement.unit() == Unit.MILLISECONDS)
                .map(judgement -> new Latency(
                        Threshold.parse(judgement.expression()).path(),
                        judgement.value().orElse(0)))
                .findFirst()
                .or(() -> Optional.of(ofFrames))
                .filter(latency -> latency.millis() > 0);
    }

    private static Trial judge(int clients, Report report) {
        Optional<String> overload = report.invalid().stream()
                .filter(reason -> reason.side() == InvalidReason.Side.GENERATOR)
                .map(InvalidReason::sentence)
                .findFirst();
        if (overload.isPresent()) {
            return new Trial(clients, Limit.GENERATOR, overload.get());
        }
        if (!report.valid()) {
            return new Trial(clients, Limit.SERVER, report.invalidReasons().get(0));
        }
        long joined = report.total().count(Clients.JOINED);
        if (joined < clients && report.abortedBy().isEmpty()) {
            return new Trial(clients, Limit.SERVER, "Only " + Amounts.count(joined) + " joined.");
        }
        boolean hasPassed = report.outcome() == Outcome.PASSED;
        String detail = report.thresholds().stream()
                .filter(judgement -> judgement.passed() == hasPassed && isDecided(judgement, report))
                .map(Judgement::describe)
                .collect(Collectors.joining(", ", "", "."));
        if (hasPassed) {
            return new Trial(clients, Limit.NONE, detail + shedLoadNote(report.total()));
        }
        boolean isGeneratorOver = report.thresholds().stream()
                .anyMatch(judgement -> !judgement.passed()
                        && isDecided(judgement, report)
                        && Threshold.parse(judgement.expression()).isOfGenerator());
        String ending = report.abortedBy().isEmpty()
                ? ""
                : " Aborted after " + Amounts.format(report.run().schedule().elapsed()) + ".";
        return new Trial(clients, isGeneratorOver ? Limit.GENERATOR : Limit.SERVER, detail + ending);
    }

    /** In an aborted run, the other thresholds might still have come to hold. */
    private static boolean isDecided(Judgement judgement, Report report) {
        return report.abortedBy().map(judgement.expression()::equals).orElse(true);
    }

    /** Frames that are never sent have no latency, so a server can meet a threshold on it by shedding load. */
    private static String shedLoadNote(Figures figures) {
        long stalls = figures.occurrences(Metric.STALL_RUN);
        return stalls + figures.closeCount() == 0
                ? ""
                : " It had %s and %s."
                        .formatted(Amounts.count(stalls, "stall"), Amounts.count(figures.closeCount(), "close"));
    }

    public boolean passed() {
        return limit == Limit.NONE;
    }

    /** The outcome in a word or three. */
    public String result() {
        return passed() ? "passed" : Names.of(limit) + " ran out";
    }
}
