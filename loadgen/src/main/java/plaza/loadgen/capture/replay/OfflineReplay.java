package plaza.loadgen.capture.replay;

import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.support.Version;
import plaza.engine.internal.wire.WireException;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.Playback;
import plaza.loadgen.capture.RecordedClients;
import plaza.loadgen.capture.RecordedRun;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.ReplayedClient;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.spec.workload.Workload;

/** Feeds recorded arrivals and pauses through real clients and their meters, as fast as it can. */
public final class OfflineReplay {
    private static final long SECOND_NANOS = 1_000_000_000;

    private final CaptureReader capture;
    private final RecordedRun recorded;
    private final ClientSettings settings;
    private final Workload workload;
    private final RunLog log;
    private final Map<String, CohortRecorder> recorders = new LinkedHashMap<>();
    private final Map<Integer, ClockOffset> clocks = new HashMap<>();
    private final Map<Integer, ReplayedClient> clients = new TreeMap<>();
    private final RecordedClients otherProtocols;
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
        recorded = RecordedRun.of(capture);
        workload = recorded.workload();
        otherProtocols = new RecordedClients(capture);
        log = new RunLog(workload);
        plannedNanos = workload.stages().total().toNanos();
        cohortNames().forEach(name -> recorders.put(name, new CohortRecorder(name)));
        recorded.declaredCounters().forEach(counter -> recorders.values().forEach(cohort -> cohort.count(counter, 0)));
    }

    public List<String> cohortNames() {
        return workload.cohortNames();
    }

    /** Gives a builder, so that the caller can add notes to the report. */
    public Report.Builder run(BooleanSupplier wantsStop) {
        boolean wasStopped = false;
        for (long nanos = 0; nanos >= 0 && !wasStopped; wasStopped = nanos >= 0 && wantsStop.getAsBoolean()) {
            nanos = capture.readUntil(nanos + SECOND_NANOS / 10, this::play);
        }
        long endNanos = Math.min(plannedNanos, recorded.elapsedNanosOr(newestNanos));
        logSecondsBefore(endNanos);
        if (loggedNanos < endNanos) {
            logUntil(endNanos);
        }
        for (ReplayedClient client : clients.values()) {
            // A capture that was cut short has not had its clients leave.
            client.status().meter().onLeave(newestNanos);
            client.status().meter().finish();
        }
        log.addAftermath(List.of(slice(newestNanos)));
        return report(wasStopped);
    }

    private void play(CaptureEvent event) {
        newestNanos = Math.max(newestNanos, event.nanos());
        logSecondsBefore(newestNanos);
        if (event.kind() != EventKind.CLIENT) {
            Playback.known(clients, event).play(event);
            return;
        }
        ClientProfile profile = ClientProfile.read(event.payload());
        CohortRecorder recorder = recorders.get(profile.cohort());
        if (recorder == null) {
            throw new WireException("a client's cohort is not in the header");
        }
        ClockOffset clock = clocks.computeIfAbsent(profile.clock(), number -> new ClockOffset());
        clients.put(
                event.client(),
                capture.holdsMessages()
                        ? otherProtocols.create(event.client(), profile, recorder)
                        : new MeteredClient(event.client(), profile, settings, recorder, clock));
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

    private GroupReading slice(long nanos) {
        return GroupReading.take(
                recorders.values(),
                clients.values().stream().map(ReplayedClient::status).toList(),
                0,
                0,
                nanos);
    }

    private Report.Builder report(boolean wasStopped) {
        Map<String, String> metadata = capture.facts();
        Run run = new Run(
                Version.current(),
                workload.seed(),
                metadata.getOrDefault(RunMetadata.TARGET, capture.name()),
                Run.Mode.REPLAYED,
                Instant.now(),
                log.schedule(),
                recorded.loadDescription(),
                recorded.plan(),
                recorded.options(),
                Machine.current(),
                null);
        Optional<String> missing = wasStopped ? Optional.empty() : capture.incompleteness();
        Report.Builder report = log.report(run, wasStopped || missing.isPresent(), recorded.serverAccount());
        missing.ifPresent(capture.isWhole() ? report::warning : report::invalid);
        if (!wasStopped) {
            Optional.ofNullable(metadata.get(RunMetadata.ABORTED_BY)).ifPresent(report::abortedBy);
        }
        if (metadata.containsKey(RunMetadata.INVALID)) {
            report.invalid("The recorded run was not a valid measurement: " + metadata.get(RunMetadata.INVALID));
        }
        if (metadata.containsKey(CaptureMetadata.SAMPLE)) {
            report.note("The figures are for the sample of " + metadata.get(CaptureMetadata.SAMPLE)
                    + " of the clients that was recorded.");
        }
        return report;
    }
}
