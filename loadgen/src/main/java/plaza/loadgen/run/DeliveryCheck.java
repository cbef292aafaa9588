package plaza.loadgen.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.ClientTime;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Unit;

/** Judges whether the load that the plan asked for was delivered, and names the cause when it was not. */
final class DeliveryCheck {
    private static final double LEAST_SERVED_SHARE = 0.95;
    private static final double NOTICEABLE_SHARE = 0.99;

    /** In a run of a few seconds, one hiccup of the machine is a large share and says little. */
    private static final long HICCUP_MICROS = 500_000;

    /** A generator that is this late acknowledges late too, and a server then rightly denies it frames. */
    private static final double GENERATOR_AT_FAULT_MILLIS = 250;

    private static final double LEAST_STOP_MILLIS = 1000;
    private static final double STOP_TO_P99_RATIO = 10;

    private final Run run;
    private final Map<String, Tally> cohorts;
    private final Map<String, String> lastCloses;
    private final String failure;
    private final RefusedReturns refusedReturns;
    private final Figures total;

    /** The close codes from 4000 mean what they do only on a plaza server, and only that must always send. */
    private final boolean isPlaza;

    /** Takes how each cohort's latest lost connection ended, and why some client could not join or be understood. */
    DeliveryCheck(
            Run run,
            Map<String, Tally> cohorts,
            Map<String, String> lastCloses,
            String failure,
            RefusedReturns refusedReturns) {
        this.run = run;
        this.cohorts = cohorts;
        this.lastCloses = lastCloses;
        this.failure = failure;
        this.refusedReturns = refusedReturns;
        total = Tally.sumOf(cohorts.values());
        isPlaza = total.metrics().areOfPlaza();
    }

    /** An interrupted run may have ended before some clients' turn came. */
    void judge(Report.Builder report, boolean wasStopped) {
        Optional<String> cause = lostClients(wasStopped).or(this::shortfall);
        double share = total.rate(Rate.SERVED_SHARE).orElse(total.count(total.deliveries()) > 0 ? 1 : 0);
        String served =
                "Clients were served for " + Amounts.shareRoundedDown(share) + " of the time that the plan asked for.";
        boolean isGeneratorLate = total.histogram(Metric.GENERATOR_LAG).percentile(99) > GENERATOR_AT_FAULT_MILLIS;
        if (cause.isPresent()) {
            report.invalid(
                    isGeneratorLate ? InvalidReason.Side.GENERATOR : InvalidReason.Side.SERVER,
                    cause.get() + " " + served
                            + (isGeneratorLate
                                    ? " The generator was running late, so use fewer clients or more cores."
                                    : ""));
        } else if (share < NOTICEABLE_SHARE) {
            report.warning(served
                    + (isPlaza
                            ? " See freeze for the waits."
                            : " For the rest they had no session, or no answer to a ping."));
        }
        if (!isPlaza && cause.isEmpty() && total.count(Counter.MESSAGES) + total.count(Counter.FRAMES) == 0) {
            report.warning("No message came from the server, so this run shows only that it holds connections.");
        }
        if (cause.isEmpty() && missingClients() > 0 && !wasStopped) {
            report.warning(neverJoined());
        }
        warnOfHiddenStop(report);
    }

    /** Another server's period is unknown, so the messages that a stop displaced cannot be given samples. */
    private void warnOfHiddenStop(Report.Builder report) {
        cohorts.values().stream()
                .filter(cohort -> cohort.has(Metric.MESSAGE_GAP))
                .map(cohort -> cohort.histogram(Metric.MESSAGE_GAP))
                .filter(gaps -> gaps.max() > Math.max(LEAST_STOP_MILLIS, STOP_TO_P99_RATIO * gaps.percentile(99)))
                .mapToDouble(Distribution::max)
                .max()
                .ifPresent(millis ->
                        report.warning("The longest message_gap was " + Amounts.format(millis, Unit.MILLISECONDS)
                                + ". A stop is one sample however long it lasts, so p99 does not show it."));
    }

    /** A client that is lost for good lightens the load however few there are. An arrival does so only for its stay. */
    private Optional<String> lostClients(boolean wasStopped) {
        long requested = total.count(Clients.REQUESTED);
        long missing = missingClients();
        double tolerated = run.arrivals().isPresent() ? requested * (1 - NOTICEABLE_SHARE) : 0;
        long broken = brokenSessions(total);
        long refused = total.count(Clients.REFUSED);
        long turnedAway = isPlaza ? closes(Close.REFUSED) - Math.min(refused, missing) : refusedReturns.clients();
        List<String> causes = new ArrayList<>();
        if (missing > tolerated && !wasStopped) {
            causes.add(neverJoined());
        }
        if (missing < requested && broken > 0) {
            causes.add(Amounts.count(broken, "session") + " ended in a breach of the protocol" + aside(failure)
                    + (isPlaza ? ". Check that both sides run the same release." : "."));
        } else if (isPlaza && missing < requested && total.count(Counter.FRAMES) == 0 && !wasStopped) {
            causes.add("Clients were welcomed, but no frame came. Check the server, or run for longer.");
        }
        if (turnedAway > 0) {
            causes.add("The server refused " + Amounts.count(turnedAway, "client") + " that came back"
                    + (isPlaza
                            ? " (code 4003). Check MaxSessions."
                            : aside(refusedReturns.lastReason()) + ". Check its log."));
        }
        if (closes(Close.POLICY) > 0) {
            causes.add("The server threw out " + Amounts.count(closes(Close.POLICY), "client")
                    + " (code 1008). Check what they send, and how often.");
        }
        return causes.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", causes));
    }

    private long missingClients() {
        return total.count(Clients.REQUESTED) - total.count(Clients.JOINED);
    }

    private String neverJoined() {
        String why = failure.isEmpty() && run.arrivals().isPresent() ? "their stay or the run was over first" : failure;
        return "%s of %s clients never joined%s."
                .formatted(missingClients(), total.count(Clients.REQUESTED), aside(why));
    }

    /** Each cohort is judged by itself, since a small one that gets nothing would vanish in the whole. */
    private Optional<String> shortfall() {
        return cohorts.entrySet().stream()
                .filter(cohort -> fallsShort(cohort.getValue()))
                .max(Comparator.comparingLong(cohort -> unservedMicros(cohort.getValue())))
                .map(cohort -> explain(cohort.getKey(), cohort.getValue()));
    }

    private boolean fallsShort(Figures cohort) {
        double share = cohort.rate(Rate.SERVED_SHARE).orElse(1);
        return share < LEAST_SERVED_SHARE
                && (share < 0.5 || unservedMicros(cohort) > HICCUP_MICROS * clientsAtOnce(cohort));
    }

    private double clientsAtOnce(Figures cohort) {
        return run.arrivals().isPresent()
                ? cohort.clientMicros() * 1e3 / run.schedule().elapsed().toNanos()
                : (double) cohort.count(Clients.REQUESTED);
    }

    private String explain(String name, Figures cohort) {
        ClientTime cause = Collections.max(
                EnumSet.complementOf(EnumSet.of(ClientTime.SERVED)), Comparator.comparingLong(cohort::micros));
        String who = cohorts.size() == 1 ? "The clients" : "The clients of " + PlainText.quoted(name);
        String share =
                Amounts.format((double) cohort.micros(cause) / cohort.askedMicros(), Unit.SHARE) + " of their time";
        String lastClose = lastCloses.getOrDefault(name, "");
        String ending = lastClose.isEmpty() ? "" : aside("the last connection ended with: " + lastClose);
        return who
                + switch (cause) {
                    case DISCONNECTED ->
                        " had no session for " + share + ending + ". Check the server's log, and any proxy.";
                    case NO_VIEW ->
                        " saw nothing for " + share
                                + ". Check that the world gives each session an observer, near its entities.";
                    case NO_FRAMES, SERVED ->
                        (isPlaza
                                        ? " were connected and got no frames for "
                                        : " were connected and got no answer to a ping for ")
                                + share + ending + ". Check the server's load and limits, and any proxy.";
                };
    }

    /** How many sessions ended because one side could not understand the other. */
    static long brokenSessions(Figures figures) {
        return figures.closes().entrySet().stream()
                .filter(closes -> Close.isProtocolFault(closes.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    private long closes(int code) {
        return total.closes().getOrDefault(code, 0L);
    }

    private static long unservedMicros(Figures figures) {
        return figures.askedMicros() - figures.micros(ClientTime.SERVED);
    }

    private static String aside(String text) {
        return text.isEmpty() ? "" : " (" + text + ")";
    }
}
