package plaza.loadgen.run;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import plaza.loadgen.client.bot.Bots;
import plaza.loadgen.client.bot.CallProbe;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.spec.server.WorldLog;
import plaza.loadgen.spec.workload.Workload;

/** Watches a run's bots from a thread of its own. A bot that throws, blocks or is slow ends the run, and is named. */
public final class BotMonitor implements RunMonitor, AutoCloseable {
    /** On a real clock, bots that take this much of a thread for so many samples leave too little for reading. */
    private static final double SATURATING_SHARE = 0.75;

    private static final int WINDOW_SAMPLES = 300;

    /** Bots that take this much of a thread are named if the generator falls behind. */
    private static final double TELLING_SHARE = 0.25;

    private final Workload workload;
    private final Bots bots;
    private final boolean isClockReal;
    private final Map<CallProbe, BotProfile> profiles = new LinkedHashMap<>();
    private final Map<BotProfile, Long> samplesInBotsBeforeWindow = new HashMap<>();
    private volatile boolean isStuck;
    private volatile boolean isClosed;

    /** Loads the workload's bots, and starts to watch them if there are any. */
    public BotMonitor(Workload workload, boolean isClockReal) {
        this.workload = workload;
        this.isClockReal = isClockReal;
        bots = new Bots(workload);
        if (!bots.isEmpty()) {
            Thread thread = new Thread(this::watch, "plaza-bot-monitor");
            thread.setDaemon(true);
            thread.start();
        }
    }

    public Bots bots() {
        return bots;
    }

    public boolean isStuck() {
        return isStuck;
    }

    /** Whoever waits for a thread that calls bots calls this meanwhile. It throws once a bot is stuck there. */
    public void requireNotStuck() {
        if (isStuck) {
            requireNoFault();
        }
    }

    /** For a caller that makes no report. */
    public void requireNoFault() {
        if (endsRun()) {
            throw new BotFaultException(bots.fault().orElseThrow());
        }
    }

    @Override
    public boolean endsRun() {
        return bots.fault().isPresent();
    }

    /** Call it after every other monitor, since it puts the generator's lag down to bots that caused it. */
    @Override
    public synchronized void addTo(Report.Builder report) {
        int rows = workload.data().rows().size();
        if (rows > 0 && rows < workload.stages().clients()) {
            report.warning("The data has %s for %s, so clients share rows."
                    .formatted(
                            Amounts.count(rows, "row"),
                            Amounts.count(workload.stages().clients(), "client")));
        }
        bots.warnings().forEach(report::warning);
        if (report.isInvalidFor(InvalidReason.Side.GENERATOR)) {
            profiles.values()
                    .forEach(
                            profile -> failIfAbove(TELLING_SHARE, profile.samplesInBots(), profile.samples(), profile));
        }
        bots.fault()
                .ifPresent(
                        fault -> WorldLog.split(fault, sentence -> report.invalid(InvalidReason.Side.BOT, sentence)));
    }

    @Override
    public void close() {
        isClosed = true;
    }

    private void watch() {
        for (; !isClosed && !isStuck; LockSupport.parkNanos(BotProfile.SAMPLE_NANOS)) {
            sample();
        }
    }

    private synchronized void sample() {
        for (CallProbe probe : bots.probes()) {
            BotProfile profile = profiles.computeIfAbsent(probe, BotProfile::new);
            profile.sample().ifPresent(bots::fail);
            if (profile.isStuck() && endsRun()) {
                isStuck = true;
            }
            if (isClockReal && profile.samples() % WINDOW_SAMPLES == 0) {
                long before = requireNonNullElse(samplesInBotsBeforeWindow.put(profile, profile.samplesInBots()), 0L);
                failIfAbove(SATURATING_SHARE, profile.samplesInBots() - before, WINDOW_SAMPLES, profile);
            }
        }
    }

    private void failIfAbove(double mostShare, long samplesInBots, long samples, BotProfile profile) {
        double share = (double) samplesInBots / samples;
        profile.likeliest()
                .filter(suspect -> share > mostShare)
                .ifPresent(suspect -> bots.fail(
                        "The %s was slow%s, and took %s of an event loop's time. Make it cheaper, or use fewer clients or more cores."
                                .formatted(suspect.code(), suspect.place(), Amounts.format(share, Unit.SHARE))));
    }
}
