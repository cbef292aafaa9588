package plaza.loadgen.report.render;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.Report;

/**
 * What a reader sees first: one word, one sentence, and what must not be missed.
 *
 * @param word such as {@code PASSED}
 */
public record Verdict(Tone tone, String word, String sentence, List<Remark> remarks) {
    /** A line under the verdict, such as a warning. */
    public record Remark(Tone tone, String label, String text) {}

    public Verdict(Tone tone, String word, String sentence) {
        this(tone, word, sentence, List.of());
    }

    /** This verdict with one more remark for each text. */
    public Verdict with(Tone remarkTone, String label, List<String> texts) {
        Stream<Remark> more = texts.stream().map(text -> new Remark(remarkTone, label, text));
        return new Verdict(
                tone, word, sentence, Stream.concat(remarks.stream(), more).toList());
    }

    public static Verdict of(Report report) {
        List<String> failures = report.thresholds().stream()
                .filter(threshold -> !threshold.passed())
                .map(Judgement::describe)
                .toList();
        return headline(report, failures.size())
                .with(Tone.BAD, "invalid", report.invalidReasons())
                .with(Tone.BAD, "failed", failures)
                .with(Tone.WARNING, "warning", report.warnings())
                .with(Tone.MUTED, "note", report.notes());
    }

    private static Verdict headline(Report report, int failures) {
        String facts = facts(report);
        String thresholds = Amounts.count(report.thresholds().size(), "threshold");
        if (!report.valid()) {
            return new Verdict(Tone.BAD, "INVALID", "These figures cannot be trusted. " + facts);
        }
        if (failures > 0) {
            return new Verdict(Tone.BAD, "FAILED", failures + " of " + thresholds + " failed. " + facts);
        }
        if (report.partial()) {
            return new Verdict(Tone.WARNING, "PARTIAL", facts);
        }
        Tone tone = report.total().count(Counter.DIVERGENCES) > 0 ? Tone.WARNING : Tone.GOOD;
        return report.thresholds().isEmpty()
                ? new Verdict(tone, "VALID", facts)
                : new Verdict(tone, "PASSED", thresholds + " met. " + facts);
    }

    private static String facts(Report report) {
        Figures total = report.total();
        String elapsed = Amounts.format(report.run().schedule().elapsed());
        return Amounts.count(total.count(Clients.JOINED)) + " of "
                + Amounts.count(total.count(Clients.REQUESTED), "client") + " joined" + incidents(total) + "."
                + served(total)
                + (report.partial()
                        ? report.abortedBy()
                                .map(threshold ->
                                        " Aborted after " + elapsed + ", when " + threshold + " could no longer hold.")
                                .orElse(" Interrupted after " + elapsed + ".")
                        : "");
    }

    /** Claims nothing about a figure that was not measured. */
    private static String incidents(Figures total) {
        Distribution freezes = total.histogram(Metric.FREEZE);
        String counts = Stream.of(
                        some(total, Counter.DIVERGENCES, "divergence"),
                        some(total, Counter.REBUILDS, "rebuild"),
                        some(total, Metric.STALL_RUN, "stall"),
                        some(total, Metric.FREEZE, "freeze"))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", "));
        return (counts.isEmpty() ? "" : "; " + counts)
                + (freezes.isEmpty() ? "" : " of up to " + Amounts.format(freezes.max(), freezes.unit()));
    }

    private static String served(Figures total) {
        return total.rate(Rate.SERVED_SHARE).isEmpty()
                ? ""
                : " " + RunOverview.servedShare(total) + " of the load was served.";
    }

    private static Optional<String> some(Figures total, Instrument instrument, String noun) {
        long count = total.occurrences(instrument);
        return Optional.of(count == 0 ? "no " + noun : Amounts.count(count, noun))
                .filter(text -> total.has(instrument));
    }
}
