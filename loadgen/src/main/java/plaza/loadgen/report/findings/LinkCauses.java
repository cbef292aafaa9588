package plaza.loadgen.report.findings;

import static plaza.loadgen.report.findings.Evidence.millis;

import java.util.Optional;
import plaza.engine.options.EngineOptions;
import plaza.engine.rules.Recovery;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;

/** The causes in a cohort's link. An impairment is blamed only if it is large enough for the harm that was measured. */
final class LinkCauses {
    /** Headers, pongs and the gaps of a stall take the rest of a link that is full. */
    private static final double FULL_LINK_SHARE = 0.7;

    /** A retransmission holds a stream up for at least this long. */
    private static final double RETRANSMISSION_MILLIS = 200;

    /** One stop of the generator or the server gives each client a stall or two. A long round trip never stops. */
    private static final int RECURRING_STALLS_PER_CLIENT = 3;

    private LinkCauses() {}

    static Optional<String> bandwidthCap(CohortEvidence cohort) {
        long cap = cohort.link().bytesPerSecond();
        double received = cohort.figures().rate(Rate.BYTES_PER_CLIENT_SECOND).orElse(0);
        double frameBytes = cohort.figures().rate(Rate.BYTES_PER_FRAME).orElse(0);
        double needed = frameBytes * 1000 / cohort.run().tickMillis();
        boolean cannotCarryAFrame = cohort.count(Counter.FRAMES) == 0 && cohort.stalls() > 0;
        if (cap == 0 || (needed < cap && received < FULL_LINK_SHARE * cap && !cannotCarryAFrame)) {
            return Optional.empty();
        }
        return Optional.of("The link of " + cohort.quotedName() + " was full: its bandwidth is "
                + Amounts.format((double) cap, Unit.BYTES) + "/s, and "
                + (cannotCarryAFrame
                        ? "no frame got through"
                        : "a frame on every tick needs " + Amounts.format(needed, Unit.BYTES) + "/s")
                + ". Raise --bandwidth, or lower --radius or --tick-rate.");
    }

    /** The fastest round trip has waited in no queue and for no reader, so it is the link's own. */
    static Optional<String> longRoundTrip(CohortEvidence cohort) {
        Distribution trips = cohort.figures().histogram(Metric.RTT);
        long fewestStalls = cohort.wasHeldUp()
                ? RECURRING_STALLS_PER_CLIENT * cohort.figures().count(Clients.JOINED)
                : 1;
        if (trips.isEmpty() || cohort.stalls() < fewestStalls) {
            return Optional.empty();
        }
        // On a link that is always full, even that one has queued.
        double tripMillis = cohort.link().bytesPerSecond() > 0
                ? 2.0 * cohort.link().latency().toMillis()
                : trips.min();
        return cohort.run()
                .option(EngineOptions.LAG_SKIP_RTT_ALLOWANCE_MS)
                .filter(allowanceMillis ->
                        tripMillis > allowanceMillis + cohort.run().tickMillis() / 2)
                .map(allowanceMillis -> "A round trip in " + cohort.quotedName() + " takes at least "
                        + millis(tripMillis) + ", and the server allows for " + millis(allowanceMillis)
                        + " before it holds frames back. Raise LagSkipRttAllowanceMs.");
    }

    static Optional<String> packetLoss(CohortEvidence cohort) {
        Impairment link = cohort.link();
        long lost = cohort.count(Counter.LOST_FRAMES);
        long late = cohort.count(Counter.UNDERRUNS);
        double expectedLosses = link.loss() * (double) (cohort.count(Counter.FRAMES) + lost);
        double framesHeldByALoss = 1
                + (RETRANSMISSION_MILLIS + 2.0 * link.latency().toMillis())
                        / cohort.run().tickMillis();
        boolean isNoticeable = cohort.isNoticeable(Counter.LOST_FRAMES)
                || cohort.isNoticeable(Counter.UNDERRUNS)
                || (lost > 0 && cohort.count(Counter.DIVERGENCES) > 0);
        if (!isNoticeable || expectedLosses * framesHeldByALoss < (lost + late) / 2.0) {
            return Optional.empty();
        }
        return Optional.of("The link of " + cohort.quotedName() + " loses " + Amounts.format(link.loss(), Unit.SHARE)
                + " of its packets, "
                + (lost > 0
                        ? "and a frame is lost with any of its datagrams. Look at --loss and Recovery."
                        : "and frames wait behind each retransmission. Look at --loss, or try --transport udp."));
    }

    /** A frame is drawn two ticks after the fastest could have come, so a narrower spread of delays makes none late. */
    static Optional<String> jitter(CohortEvidence cohort) {
        Impairment link = cohort.link();
        long jitterMillis = link.jitter().toMillis();
        double spreadMillis =
                (double) jitterMillis + Math.min(jitterMillis, link.latency().toMillis());
        if (!cohort.isNoticeable(Counter.UNDERRUNS)
                || spreadMillis <= 2 * cohort.run().tickMillis()) {
            return Optional.empty();
        }
        return Optional.of(
                "Jitter spreads the delay on the link of " + cohort.quotedName() + " over "
                        + millis(spreadMillis)
                        + ", so frames miss a playout delay of two ticks. Look at --jitter, or lengthen your clients' playout delay.");
    }

    static Optional<String> naiveRecovery(CohortEvidence cohort) {
        boolean isNaive = cohort.run().option(EngineOptions.RECOVERY).equals(Optional.of(Recovery.NAIVE));
        if (!isNaive
                || cohort.count(Counter.LOST_FRAMES) == 0
                || cohort.count(Counter.DIVERGENCES) == 0
                || !cohort.faults(FaultSchedule.Kind.DRIFT).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                "Mirrors in " + cohort.quotedName()
                        + " diverged because Recovery=naive never sends the changes of a lost frame again. Use Recovery=proven.");
    }
}
