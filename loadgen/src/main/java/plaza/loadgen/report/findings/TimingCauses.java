package plaza.loadgen.report.findings;

import static plaza.loadgen.report.findings.Evidence.NOTICEABLE_MILLIS;
import static plaza.loadgen.report.findings.Evidence.NOTICEABLE_SHARE;
import static plaza.loadgen.report.findings.Evidence.millis;

import java.util.ArrayList;
import java.util.List;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Unit;

/** Finds a generator or a server that fell behind. Each side times itself, so no link or client can fake the evidence. */
final class TimingCauses {
    /** In a short run, one tick in a hundred is a single collection of garbage. */
    private static final int FEWEST_SLOW_TICKS = 5;

    /** Where every tick is long, none stands out as blocked. */
    private static final double BLOCKED_TO_MEDIAN_RATIO = 4;

    /** At a high tick rate, a scheduler's time slices alone come to more than a tick. */
    private static final double LEAST_USUAL_LAG_MILLIS = 50;

    /** A JVM that is still compiling stops for less than this, and the steady figures leave that out. */
    private static final double LONGEST_COLD_STOP_MILLIS = 1000;

    /** A stop that is this many times shorter than another explains too little to be named beside it. */
    private static final double NEGLIGIBLE_RATIO = 4;

    private record Stop(double millis, Cause cause, String text) {}

    private final Evidence evidence;
    private final List<Finding> findings = new ArrayList<>();
    private final List<Stop> stops = new ArrayList<>();

    private TimingCauses(Evidence evidence) {
        this.evidence = evidence;
    }

    static List<Finding> of(Evidence evidence) {
        // A simulation's tick time is real, but passes on no clock that its clients see.
        return evidence.report().run().mode() == Run.Mode.SIMULATED ? List.of() : new TimingCauses(evidence).find();
    }

    private List<Finding> find() {
        generator();
        for (ServerStats server : evidence.report().servers()) {
            server.tickRateHz()
                    .ifPresent(hertz ->
                            server.tickTime().samples().ifPresent(ticks -> server(server, ticks, 1000 / hertz)));
        }
        double longestMillis = stops.stream().mapToDouble(Stop::millis).max().orElse(0);
        stops.stream()
                .filter(stop -> stop.millis() * NEGLIGIBLE_RATIO > longestMillis)
                .forEach(stop -> findings.add(new Finding(stop.cause(), stop.text())));
        return findings;
    }

    private void generator() {
        Distribution all = evidence.report().total().histogram(Metric.GENERATOR_LAG);
        Distribution steady = evidence.report().steady().histogram(Metric.GENERATOR_LAG);
        double tickMillis = evidence.tickMillis();
        boolean oftenLags = steady.percentile(99) > Math.max(tickMillis, LEAST_USUAL_LAG_MILLIS);
        if (oftenLags || hasStop(all, steady, stopMillis(tickMillis))) {
            stops.add(
                    new Stop(
                            all.max(),
                            Cause.GENERATOR_HELD_UP,
                            "The generator was held up for as long as " + millis(all.max()) + whenHeldUp(all.max())
                                    + ", and its clients neither read nor sent meanwhile. Give it a quieter machine, more cores or fewer clients."));
        }
    }

    /** A lag while the clients leave is in no interval. */
    private String whenHeldUp(double longestMillis) {
        List<Interval> asLong = evidence.report().intervals().stream()
                .filter(interval -> interval.histogram(Metric.GENERATOR_LAG).max() >= longestMillis)
                .toList();
        return new Times(evidence.report())
                .ofWorst(asLong, Metric.GENERATOR_LAG, 100)
                .map(when -> ", ending" + when)
                .orElse("");
    }

    private void server(ServerStats server, Distribution all, double periodMillis) {
        Distribution steady = server.steadyTickTime()
                .samples()
                .filter(ticks -> !ticks.isEmpty())
                .orElse(all);
        String name = evidence.nameOf(server);

        boolean areMostSlow = steady.percentile(50) > periodMillis;
        long slow = steady.countAbove(periodMillis);
        long slowButNotBlocked = slow - steady.countAbove(stopMillis(periodMillis));
        if (areMostSlow || slowButNotBlocked >= Math.max(FEWEST_SLOW_TICKS, NOTICEABLE_SHARE * steady.count())) {
            findings.add(
                    new Finding(
                            Cause.SLOW_TICKS,
                            Amounts.format((double) slow / steady.count(), Unit.SHARE) + " of the ticks on " + name
                                    + " took longer than their period of " + millis(periodMillis)
                                    + ", which delays every cohort. Look at the world's code, Workers, --tick-rate and the server's cores."));
        }

        double blockedMillis = Math.max(stopMillis(periodMillis), BLOCKED_TO_MEDIAN_RATIO * steady.percentile(50));
        if (hasStop(all, steady, blockedMillis)) {
            long blocked = all.countAbove(blockedMillis);
            stops.add(
                    new Stop(
                            all.max(),
                            Cause.BLOCKED_TICK,
                            (blocked == 1
                                            ? "A tick on " + name + " was blocked for "
                                            : Amounts.count(blocked, "tick") + " on " + name
                                                    + " were blocked for as long as ")
                                    + millis(all.max())
                                    + ", and no client got a frame meanwhile. Look for a wait in the world's code, or a pause of the process."));
        }

        double lateMillis =
                server.tickLateness().samples().map(Distribution::max).orElse(0.0);
        double mostFromLongTicksMillis = all.countAbove(periodMillis) * all.max();
        if (lateMillis - mostFromLongTicksMillis > stopMillis(periodMillis)) {
            stops.add(
                    new Stop(
                            lateMillis,
                            Cause.SERVER_PAUSED,
                            "A tick on " + name + " began " + millis(lateMillis) + " late, though none took more than "
                                    + millis(all.max())
                                    + ": the process was paused, or got no CPU. Look at its garbage collector and its machine."));
        }
    }

    private static boolean hasStop(Distribution all, Distribution steady, double leastMillis) {
        return steady.max() > leastMillis || all.max() > Math.max(leastMillis, LONGEST_COLD_STOP_MILLIS);
    }

    /** A delay that players notice, and that the usual playout delay of two ticks cannot hide. */
    private static double stopMillis(double tickMillis) {
        return Math.max(NOTICEABLE_MILLIS, 2 * tickMillis);
    }
}
