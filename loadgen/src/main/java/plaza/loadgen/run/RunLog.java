package plaza.loadgen.run;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import plaza.loadgen.client.CohortReading;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.ClientTime;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Schedule;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Timeline;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** Adds up the readings of a run's clients: by cohort, after the warm-up, and over time. */
public final class RunLog {
    private final Workload workload;
    private final Map<String, Tally> cohorts = new LinkedHashMap<>();
    private final Tally steady = new Tally();
    private final Tally latest = new Tally();
    private final Timeline timeline = new Timeline();
    private final CohortTimelineLog cohortTimelines;
    private final Map<String, String> lastCloses = new HashMap<>();
    private final SortedSet<Integer> wires = new TreeSet<>();
    private long endNanos;
    private String failure = "";
    private RefusedReturns refusedReturns = RefusedReturns.NONE;

    public RunLog(Workload workload) {
        this.workload = workload;
        cohortTimelines = new CohortTimelineLog(workload);
        workload.cohortNames().forEach(name -> cohorts.put(name, new Tally()));
        limitFigures();
    }

    /** Adds the time from the last readings up to {@code untilNanos}. */
    public Progress add(List<GroupReading> readings, long untilNanos) {
        Map<ClientState, Integer> states = new EnumMap<>(ClientState.class);
        readings.forEach(
                reading -> reading.states().forEach((state, count) -> states.merge(state, count, Integer::sum)));
        gather(readings);
        timeline.add(endNanos / 1_000_000, untilNanos / 1_000_000, states.getOrDefault(ClientState.OPEN, 0), latest);
        cohortTimelines.add(readings, endNanos / 1_000_000, untilNanos / 1_000_000);
        Duration sinceLast = Duration.ofNanos(untilNanos - endNanos);
        endNanos = untilNanos;
        int paused = readings.stream().mapToInt(GroupReading::paused).sum();
        return new Progress(Duration.ofNanos(untilNanos), planned(), sinceLast, states, paused, latest, cohorts);
    }

    /** Adds what was learnt after the end: frames that were on their way, what was left open, and the clients' ranks. */
    public void addAftermath(List<GroupReading> readings) {
        gather(readings);
        cohortTimelines.addAftermath(readings);
    }

    Workload workload() {
        return workload;
    }

    /** The figures so far of a cohort, of {@link Report#STEADY}, or of the whole run for an empty name. */
    Figures figuresOf(String scope) {
        return switch (scope) {
            case "" -> total();
            case Report.STEADY -> steady;
            default -> requireNonNull(cohorts.get(scope));
        };
    }

    Duration planned() {
        return workload.stages().total();
    }

    long elapsedNanos() {
        return endNanos;
    }

    /** Forgets each cohort's figures, but not how many of its clients have joined. */
    public void resetCohorts() {
        for (Tally tally : cohorts.values()) {
            long joined = tally.count(Clients.JOINED);
            tally.reset();
            tally.add(Clients.JOINED, joined);
        }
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
                .mapToLong(DeliveryCheck::brokenSessions)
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
    public Report.Builder report(Run run, boolean wasStopped, ServerAccount servers) {
        settleEmptyViews(servers, run.workload().containsKey(ServerSpec.ENTITIES));
        if (!servers.countsCommands()) {
            cohorts.values().forEach(tally -> tally.omit(Counter.COMMANDS_LOST));
            steady.omit(Counter.COMMANDS_LOST);
        }
        // A counter that only some cohorts' bots added to has stayed at zero in the others.
        for (Counter counter : total().metrics().custom().counters()) {
            cohorts.values().forEach(tally -> tally.add(counter, 0));
        }
        Report.Builder report = Report.builder(
                        workload.protocol().isPlaza() ? run.withWire(Run.describeWires(wires)) : run)
                .steady(steady)
                .intervals(timeline.intervals())
                .partial(wasStopped);
        cohorts.forEach(report::cohort);
        cohortTimelines.addTo(report);
        new DeliveryCheck(run, cohorts, lastCloses, failure, refusedReturns).judge(report, wasStopped);
        warnOfLostCommands(report);
        cohorts.forEach((name, tally) -> {
            if (tally.count(Clients.REQUESTED) == 0 && run.shard() == null) {
                report.warning("The cohort " + name + " has no client: its share of "
                        + workload.stages().clientsInAll() + " is less than one.");
            }
        });
        return report;
    }

    /**
     * A client cannot tell an empty place from having no view. Its time with nothing to see counts as served, except as
     * far as the servers had sessions without observers, or unless nobody saw anything in a world that
     * nobody asked to be sparse.
     */
    private void settleEmptyViews(ServerAccount servers, boolean mayBeSparse) {
        Figures total = total();
        boolean nobodySaw = total.count(Counter.ENTERS) == 0 && !mayBeSparse;
        double viewlessShare =
                nobodySaw ? 1 : Math.min(1, servers.viewlessMicros() / (total.micros(ClientTime.NO_VIEW) + 1.0));
        for (Tally cohort : cohorts.values()) {
            long servedMicros = Math.round(cohort.micros(ClientTime.NO_VIEW) * (1 - viewlessShare));
            cohort.add(ClientTime.NO_VIEW, -servedMicros);
            cohort.add(ClientTime.SERVED, servedMicros);
        }
        // A client's time is divided when it leaves, so the time after the warm-up has the whole run's.
        Figures settled = total();
        for (ClientTime part : ClientTime.values()) {
            steady.add(part, settled.micros(part) - steady.micros(part));
        }
    }

    private void warnOfLostCommands(Report.Builder report) {
        Figures total = total();
        long lost = total.count(Counter.COMMANDS_LOST);
        if (lost > 0) {
            report.warning(
                    Amounts.count(lost) + " of " + Amounts.count(total.count(Counter.COMMANDS), "command")
                            + " never reached the world (commands_lost), so it had less to do. input_latency counts each as answered by a later one.");
        }
        long unsent = total.count(Counter.COMMANDS_UNSENT);
        if (unsent > 0) {
            report.warning(
                    "The clients gave up " + Amounts.count(unsent, "reliable command")
                            + " (commands_unsent), because the server had yet to apply the 256 before. So it had less to do than was asked, and input_latency leaves them out.");
        }
    }

    /** A figure that the protocol cannot give is absent, where a zero would be a claim. */
    private void limitFigures() {
        MetricSet measured = MetricSet.of(workload.protocol());
        Stream.concat(cohorts.values().stream(), Stream.of(steady, latest)).forEach(tally -> tally.limitTo(measured));
    }

    private void gather(List<GroupReading> readings) {
        latest.reset();
        for (GroupReading reading : readings) {
            Iterator<CohortReading> parts = reading.cohorts().iterator();
            cohorts.forEach((name, total) -> {
                CohortReading part = parts.next();
                total.add(part.figures());
                latest.add(part.figures());
                lastCloses.merge(name, part.lastClose(), (older, newer) -> newer.isEmpty() ? older : newer);
                refusedReturns = refusedReturns.plus(part.refusedReturns());
            });
            wires.addAll(reading.wires());
            failure = reading.failure().isEmpty() ? failure : reading.failure();
        }
        limitFigures();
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
