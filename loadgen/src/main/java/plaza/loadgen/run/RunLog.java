package plaza.loadgen.run;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import plaza.engine.client.Client;
import plaza.engine.wire.Close;
import plaza.loadgen.plan.Stages;
import plaza.loadgen.plan.Workload;
import plaza.loadgen.report.Amounts;
import plaza.loadgen.report.Clients;
import plaza.loadgen.report.Counter;
import plaza.loadgen.report.Figures;
import plaza.loadgen.report.Report;
import plaza.loadgen.report.Run;
import plaza.loadgen.report.Schedule;
import plaza.loadgen.report.Tally;
import plaza.loadgen.report.Timeline;
import plaza.loadgen.swarm.Slice;

/** Adds up a run's slices: by cohort, after the warm-up, and over time. */
public final class RunLog {
    private final Workload workload;
    private final Map<String, Tally> cohorts = new LinkedHashMap<>();
    private final Tally steady = new Tally();
    private final Tally latest = new Tally();
    private final Timeline timeline = new Timeline();
    private long endNanos;
    private String failure = "";

    public RunLog(Workload workload) {
        this.workload = workload;
        workload.cohortNames().forEach(name -> cohorts.put(name, new Tally()));
    }

    /** Adds the time from the last slices up to {@code untilNanos}. */
    public Progress add(List<Slice> slices, long untilNanos) {
        Map<Client.State, Integer> states = new EnumMap<>(Client.State.class);
        slices.forEach(slice -> slice.states().forEach((state, count) -> states.merge(state, count, Integer::sum)));
        gather(slices);
        timeline.add(endNanos / 1_000_000, untilNanos / 1_000_000, states.getOrDefault(Client.State.OPEN, 0), latest);
        Duration sinceLast = Duration.ofNanos(untilNanos - endNanos);
        endNanos = untilNanos;
        int paused = slices.stream().mapToInt(Slice::paused).sum();
        return new Progress(
                Duration.ofNanos(untilNanos), workload.stages().total(), sinceLast, states, paused, latest, cohorts);
    }

    /** Adds what was learnt after the end: frames that were on their way, what was left open, and the clients' ranks. */
    public void addAftermath(List<Slice> slices) {
        gather(slices);
    }

    public boolean isWarm() {
        return endNanos >= workload.stages().warmUp().toNanos();
    }

    public long count(Clients kind) {
        return cohorts.values().stream().mapToLong(tally -> tally.count(kind)).sum();
    }

    /** How many sessions ended because one side could not understand the other. */
    public long brokenSessions() {
        return cohorts.values().stream()
                .flatMap(tally -> tally.closes().entrySet().stream())
                .filter(closes -> Close.isProtocolFault(closes.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    /** Why some client could not join or be understood, or an empty string. */
    public String failure() {
        return failure;
    }

    public Schedule schedule() {
        Stages stages = workload.stages();
        return new Schedule(
                stages.ramp(), stages.warmUp(), stages.total().minus(stages.ramp()), Duration.ofNanos(endNanos));
    }

    public Figures total() {
        return Tally.sumOf(cohorts.values());
    }

    public Figures steady() {
        return steady;
    }

    /** Starts the report, with the verdicts that any kind of run can come to. */
    public Report.Builder report(Run run, boolean wasStopped) {
        Report.Builder report = Report.builder(run)
                .steady(steady)
                .intervals(timeline.intervals())
                .partial(wasStopped);
        cohorts.forEach(report::cohort);
        long missing = count(Clients.REQUESTED) - count(Clients.JOINED);
        if (missing > 0 && !wasStopped) {
            report.invalid("%s of %s clients never joined%s. The figures are for a lighter load than was asked for."
                    .formatted(missing, count(Clients.REQUESTED), failure.isEmpty() ? "" : " (" + failure + ")"));
        }
        judgeSessions(report, wasStopped);
        cohorts.forEach((name, tally) -> {
            if (tally.count(Clients.REQUESTED) == 0 && run.shard() == null) {
                report.warning("The cohort " + name + " has no client: its share of "
                        + workload.stages().clients() + " is less than one.");
            }
        });
        return report;
    }

    /** Adds the verdicts on a server that welcomed clients and then did not serve them. */
    private void judgeSessions(Report.Builder report, boolean wasStopped) {
        if (count(Clients.JOINED) == 0) {
            return;
        }
        Figures total = total();
        if (brokenSessions() > 0) {
            report.invalid("%s ended in a breach of the protocol%s. Check that both sides run the same release."
                    .formatted(
                            Amounts.count(brokenSessions(), "session"), failure.isEmpty() ? "" : " (" + failure + ")"));
        } else if (total.count(Counter.FRAMES) == 0 && !wasStopped) {
            report.invalid("Clients were welcomed, but no frame came. Check the server, or run for longer.");
        }
        long neverAdmitted = Math.min(count(Clients.REFUSED), count(Clients.REQUESTED) - count(Clients.JOINED));
        long turnedAway = total.closes().getOrDefault(Close.REFUSED, 0L) - neverAdmitted;
        if (turnedAway > 0) {
            report.invalid("The server refused " + Amounts.count(turnedAway, "client")
                    + " that came back (code 4003), so the load was lighter than was asked for. Check MaxSessions.");
        }
        long thrownOut = total.closes().getOrDefault(Close.POLICY, 0L);
        if (thrownOut > 0) {
            report.invalid("The server threw out " + Amounts.count(thrownOut, "client")
                    + " (code 1008), so the load was lighter than was asked for. Check the commands and their rate.");
        }
    }

    private void gather(List<Slice> slices) {
        latest.reset();
        for (Slice slice : slices) {
            Iterator<Tally> totals = cohorts.values().iterator();
            for (Tally tally : slice.cohorts()) {
                totals.next().add(tally);
                latest.add(tally);
            }
            failure = slice.failure().isEmpty() ? failure : slice.failure();
        }
        if (isWarm()) {
            steady.add(latest);
        } else {
            // Clients are counted once for the whole run, and most of them join in the warm-up.
            for (Clients kind : Clients.values()) {
                steady.add(kind, latest.count(kind));
            }
        }
    }
}
