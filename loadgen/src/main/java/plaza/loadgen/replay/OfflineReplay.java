package plaza.loadgen.replay;

import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import plaza.engine.Version;
import plaza.engine.capture.CaptureReader;
import plaza.engine.capture.Event;
import plaza.engine.capture.EventKind;
import plaza.engine.capture.Facts;
import plaza.engine.client.Client;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.text.InputException;
import plaza.engine.wire.WireException;
import plaza.loadgen.capture.Playback;
import plaza.loadgen.capture.RunFacts;
import plaza.loadgen.meter.Ledger;
import plaza.loadgen.plan.Workload;
import plaza.loadgen.report.Machine;
import plaza.loadgen.report.Report;
import plaza.loadgen.report.Run;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.swarm.Card;
import plaza.loadgen.swarm.Slice;

/** Feeds recorded arrivals and pauses through real clients and their meters, as fast as it can. */
public final class OfflineReplay {
    private static final long SECOND_NANOS = 1_000_000_000;

    private final CaptureReader capture;
    private final ClientSettings settings;
    private final Workload workload;
    private final RunLog log;
    private final Map<String, Ledger> ledgers = new LinkedHashMap<>();
    private final Map<Integer, ClockOffset> clocks = new HashMap<>();
    private final Map<Integer, MeteredClient> clients = new TreeMap<>();
    private final long plannedNanos;
    private long loggedNanos;
    private long newestNanos;

    public OfflineReplay(CaptureReader capture, ClientSettings settings) {
        if (capture.isFromServer()) {
            throw new InputException(
                    capture.name() + " was recorded by a server, so it has no arrival times to play out."
                            + " Replay it with --to or --engine, or record with 'plaza loadgen --capture'.");
        }
        this.capture = capture;
        this.settings = settings;
        workload = RunFacts.workloadOf(capture.facts());
        log = new RunLog(workload);
        plannedNanos = workload.stages().total().toNanos();
        cohortNames().forEach(name -> ledgers.put(name, new Ledger(name)));
    }

    public List<String> cohortNames() {
        return workload.cohortNames();
    }

    /** Gives a report that still takes notes. */
    public Report.Builder run(BooleanSupplier wantsStop) {
        boolean wasStopped = false;
        for (long nanos = 0; nanos >= 0 && !wasStopped; wasStopped = nanos >= 0 && wantsStop.getAsBoolean()) {
            nanos = capture.readUntil(nanos + SECOND_NANOS / 10, this::play);
        }
        long endNanos = Math.min(plannedNanos, RunFacts.nanos(capture.facts(), Facts.ELAPSED_NANOS, newestNanos));
        logSecondsBefore(endNanos);
        if (loggedNanos < endNanos) {
            logUntil(endNanos);
        }
        clients.values().forEach(client -> client.finish(newestNanos));
        log.addAftermath(List.of(slice(newestNanos)));
        return report(wasStopped);
    }

    private void play(Event event) {
        newestNanos = Math.max(newestNanos, event.nanos());
        logSecondsBefore(newestNanos);
        if (event.kind() != EventKind.CLIENT) {
            Playback.known(clients, event).play(event);
            return;
        }
        Card card = Card.read(event.payload());
        Ledger ledger = ledgers.get(card.cohort());
        if (ledger == null) {
            throw new WireException("a client's cohort is not in the header");
        }
        ClockOffset clock = clocks.computeIfAbsent(card.clock(), number -> new ClockOffset());
        clients.put(event.client(), new MeteredClient(event.client(), card, settings, ledger, clock));
    }

    private void logSecondsBefore(long nanos) {
        while (loggedNanos < plannedNanos && Math.min(plannedNanos, loggedNanos + SECOND_NANOS) < nanos) {
            logUntil(Math.min(plannedNanos, loggedNanos + SECOND_NANOS));
        }
    }

    private void logUntil(long nanos) {
        loggedNanos = nanos;
        log.add(List.of(slice(nanos)), nanos);
    }

    private Slice slice(long nanos) {
        Map<Client.State, Integer> states = new EnumMap<>(Client.State.class);
        String failure = "";
        for (MeteredClient each : clients.values()) {
            states.merge(each.meter.state(), 1, Integer::sum);
            failure = failure.isEmpty() ? each.meter.failure() : failure;
        }
        return new Slice(
                ledgers.values().stream().map(ledger -> ledger.take(nanos)).toList(),
                states,
                0,
                0,
                failure,
                ledgers.values().stream().map(Ledger::lastClose).toList());
    }

    private Report.Builder report(boolean wasStopped) {
        Map<String, String> facts = capture.facts();
        Run run = new Run(
                Version.current(),
                workload.seed(),
                facts.getOrDefault(RunFacts.TARGET, capture.name()),
                Run.Mode.REPLAYED,
                Instant.now(),
                log.schedule(),
                Facts.under(RunFacts.LOAD, facts),
                RunFacts.planOf(facts),
                Facts.under(Facts.OPTION, facts),
                Machine.current(),
                null);
        Optional<String> missing = wasStopped ? Optional.empty() : capture.incompleteness();
        Report.Builder report = log.report(run, wasStopped || missing.isPresent(), RunFacts.accountOf(facts));
        missing.ifPresent(capture.isWhole() ? report::warning : report::invalid);
        if (facts.containsKey(RunFacts.INVALID)) {
            report.invalid("The recorded run was not a valid measurement: " + facts.get(RunFacts.INVALID));
        }
        if (facts.containsKey(Facts.SAMPLE)) {
            report.note("The figures are for the sample of " + facts.get(Facts.SAMPLE)
                    + " of the clients that was recorded.");
        }
        return report;
    }
}
