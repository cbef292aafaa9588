package plaza.loadgen.capture.replay;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.Playback;
import plaza.loadgen.capture.RecordedClients;
import plaza.loadgen.capture.RecordedRun;
import plaza.loadgen.capture.RecordedWires;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.LoginWaits;
import plaza.loadgen.client.behaviour.ReplayScript;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.client.recording.RecordedCommand;
import plaza.loadgen.spec.workload.Workload;

/** What each of a capture's clients did, as scripts for new ones. It keeps the inputs in memory, and no frame. */
public final class ReplayScripts implements ClientHooks {
    final CaptureReader capture;

    final double speed;
    private final Map<Integer, ReplayScript> byNumber = new TreeMap<>();
    private final List<ReplayScript> scripts;
    private final List<String> logins;

    private final RecordedWires wires = new RecordedWires();
    private final CommandShapes commands = new CommandShapes();
    private final Set<Integer> present = new HashSet<>();
    private int mostAtOnce;

    /** The time in the capture at which the replay starts, or -1 for that of its first event. */
    private long originNanos;

    private long newestNanos;

    /**
     * Reads the capture to its end. A server may have waited long for its first client, which a replay can skip.
     *
     * @param logins those of all the recorded run's clients, even if the capture holds a sample of them; or none
     */
    public ReplayScripts(CaptureReader capture, double speed, boolean skipsWait, List<String> logins) {
        RecordedClients.refuse(
                capture,
                "so --to and --engine cannot repeat it: its logins are left out, and its messages answer those of one session. Run its scenario again with 'plaza loadgen'.");
        this.capture = capture;
        this.speed = speed;
        originNanos = skipsWait ? -1 : 0;
        InferredActions inferred = new InferredActions(new InferredScripts());
        capture.forEach(event -> {
            originNanos = originNanos < 0 ? event.nanos() : originNanos;
            newestNanos = Math.max(newestNanos, event.nanos());
            wires.accept(event);
            if (capture.isFromServer()) {
                inferred.accept(event);
            } else {
                copy(event);
            }
        });
        byNumber.forEach((number, script) -> script.setWire(wires.ofClient(number)));
        scripts = List.copyOf(byNumber.values());
        if (scripts.isEmpty()) {
            throw new InputException(
                    capture.incompleteness().map(why -> why + " ").orElse("") + capture.name()
                            + " has no client, so there is nothing to replay.");
        }
        int lastClient = Collections.max(byNumber.keySet());
        // Arrivals use logins again, so the recorded run may have had fewer of them than clients.
        boolean isAsRecorded =
                Integer.toString(logins.size()).equals(capture.facts().get(RunMetadata.LOGINS));
        if (!logins.isEmpty() && logins.size() <= lastClient && !isAsRecorded) {
            throw new InputException(
                    "There are %s tokens for the %s recorded clients. Give the file that the recorded run had."
                            .formatted(logins.size(), lastClient + 1L));
        }
        this.logins = logins.isEmpty()
                ? logins
                : byNumber.keySet().stream()
                        .map(number -> logins.get(number % logins.size()))
                        .toList();
    }

    /** What the replay's clients lack of the recorded ones. */
    public List<String> warnings() {
        return logins.isEmpty() && RecordedRun.of(capture).metadata().containsKey(RunMetadata.LOGINS)
                ? List.of(
                        "The recorded clients logged in, and a capture never holds logins. Give them again with --tokens.")
                : List.of();
    }

    /** The cohorts, the wire, and the time that the replay takes. */
    public Workload workload() {
        RecordedRun recorded = RecordedRun.of(capture);
        Workload original = recorded.workload();
        long elapsedNanos = recorded.elapsedNanosOr(newestNanos) - originNanos;
        return original.withStages(RecordedRun.stages(
                        scripts.size(), (long) (original.stages().ramp().toNanos() / speed), (long)
                                (elapsedNanos / speed)))
                .withProtocol(original.protocol().withWire(wires.newest()))
                .withLogins(logins);
    }

    @Override
    public ClientListener follow(int id, Supplier<Client> client, ClientListener meter) {
        return meter;
    }

    @Override
    public LoginWaits loginWaits() {
        return RecordedRun.of(capture).loginWaits();
    }

    @Override
    public void check(Schema schema) {
        commands.unknownTo(schema).ifPresent(command -> {
            throw new InputException(
                    "The server has no command " + PlainText.quoted(command.name()) + " with the arguments that "
                            + capture.name() + " holds. Replay it against the world that it was recorded in.");
        });
    }

    @Override
    public OptionalInt mostAtOnce() {
        return OptionalInt.of(mostAtOnce);
    }

    /** The clients are numbered afresh from 0, which changes nothing unless some are missing. */
    @Override
    public ReplayScript script(int id) {
        return scripts.get(id);
    }

    private void copy(CaptureEvent event) {
        if (event.kind() == EventKind.CLIENT) {
            byNumber.put(event.client(), new ReplayScript(ClientProfile.read(event.payload()), speed));
        } else {
            requireWholePayload(event);
            countPresence(event.kind(), event.client());
            Playback.known(byNumber, event)
                    .add(event.kind(), event.nanos(), event.bytes(), event.offset(), event.length());
        }
    }

    /** A script is read only as it plays, when the place of a fault in the capture is no longer known. */
    private void requireWholePayload(CaptureEvent event) {
        ByteReader in = event.payload();
        switch (event.kind()) {
            case COMMAND -> commands.add(RecordedCommand.read(in));
            case PACE -> in.varbits();
            case CORRUPT -> in.skip(Long.BYTES + 1);
            default -> {}
        }
    }

    private void countPresence(EventKind kind, int client) {
        if (kind == EventKind.JOIN) {
            present.add(client);
            mostAtOnce = Math.max(mostAtOnce, present.size());
        } else if (kind == EventKind.DEPART) {
            present.remove(client);
        }
    }

    /** Writes the scripts of a server's capture. */
    private final class InferredScripts implements InferredActions.Listener {
        private final ByteWriter payload = new ByteWriter();

        @Override
        public void onJoin(CaptureEvent event) {
            byNumber.computeIfAbsent(
                    event.client(), number -> new ReplayScript(ClientProfile.UNKNOWN, speed).awaitingWelcome());
            add(EventKind.JOIN, event, payload.clear());
        }

        @Override
        public void onDepart(CaptureEvent event) {
            add(EventKind.DEPART, event, payload.clear());
        }

        @Override
        public void onCommand(CaptureEvent event, RecordedCommand command) {
            commands.add(command);
            command.write(payload.clear());
            add(EventKind.COMMAND, event, payload);
        }

        private void add(EventKind kind, CaptureEvent event, ByteWriter bytes) {
            countPresence(kind, event.client());
            Playback.known(byNumber, event).add(kind, event.nanos() - originNanos, bytes.array(), 0, bytes.length());
        }
    }
}
