package plaza.loadgen.capture.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
import plaza.engine.internal.wire.CommandCodec;
import plaza.engine.internal.wire.Input;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.WireException;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.InputCommands;
import plaza.loadgen.capture.Playback;
import plaza.loadgen.capture.RecordFormats;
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

    private final double speed;
    private final Map<Integer, ReplayScript> byNumber = new TreeMap<>();
    private final List<ReplayScript> scripts;
    private final List<String> logins;
    private final RecordFormats formats = new RecordFormats();
    private final RecordedWires wires = new RecordedWires();
    private final Map<Integer, Long> lastCommands = new HashMap<>();

    /** A client's number in a server's capture is that of one session, so these go on through a resume. */
    private final Map<Integer, Long> lastReliableCommands = new HashMap<>();

    /** One command of each name and shape of arguments, which has the longest of their texts. */
    private final Map<List<Object>, RecordedCommand> commandKinds = new LinkedHashMap<>();

    private final ByteWriter payload = new ByteWriter();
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
        capture.forEach(event -> {
            originNanos = originNanos < 0 ? event.nanos() : originNanos;
            newestNanos = Math.max(newestNanos, event.nanos());
            wires.accept(event);
            if (capture.isFromServer()) {
                infer(event);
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
        for (RecordedCommand command : commandKinds.values()) {
            if (command.typeIn(schema) == null) {
                throw new InputException(
                        "The server has no command " + PlainText.quoted(command.name()) + " with the arguments that "
                                + capture.name() + " holds. Replay it against the world that it was recorded in.");
            }
        }
    }

    /** The clients are numbered afresh from 0, which changes nothing unless some are missing. */
    @Override
    public ReplayScript script(int id) {
        return scripts.get(id);
    }

    private RecordedCommand remember(RecordedCommand command) {
        List<Class<?>> shape =
                command.arguments().stream().<Class<?>>map(Object::getClass).toList();
        commandKinds.merge(List.of(command.name(), shape), command, ReplayScripts::withLongestTexts);
        return command;
    }

    private static RecordedCommand withLongestTexts(RecordedCommand one, RecordedCommand other) {
        List<Object> arguments = new ArrayList<>(one.arguments());
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i) instanceof String kept
                    && other.arguments().get(i) instanceof String text
                    && text.getBytes(UTF_8).length > kept.getBytes(UTF_8).length) {
                arguments.set(i, text);
            }
        }
        return new RecordedCommand(one.scheduledNanos(), one.name(), arguments);
    }

    private void copy(CaptureEvent event) {
        if (event.kind() == EventKind.CLIENT) {
            byNumber.put(event.client(), new ReplayScript(ClientProfile.read(event.payload()), speed));
        } else {
            requireWholePayload(event);
            Playback.known(byNumber, event)
                    .add(event.kind(), event.nanos(), event.bytes(), event.offset(), event.length());
        }
    }

    /** A script is read only as it plays, when the place of a fault in the capture is no longer known. */
    private void requireWholePayload(CaptureEvent event) {
        ByteReader in = event.payload();
        switch (event.kind()) {
            case COMMAND -> remember(RecordedCommand.read(in));
            case PACE -> in.varbits();
            case CORRUPT -> in.skip(Long.BYTES + 1);
            default -> {}
        }
    }

    /** A server sees connections and commands, and never a pause. */
    private void infer(CaptureEvent event) {
        formats.observe(event);
        payload.clear();
        if (event.kind() == EventKind.CONNECTED) {
            byNumber.computeIfAbsent(
                    event.client(), number -> new ReplayScript(ClientProfile.UNKNOWN, speed).awaitingWelcome());
            lastCommands.remove(event.client());
            lastReliableCommands.remove(event.client());
            addToScript(EventKind.JOIN, event);
        } else if (event.is(EventKind.DOWN, MessageType.CLOSE)) {
            addToScript(EventKind.DEPART, event);
        } else if (event.is(EventKind.UP, MessageType.INPUT)) {
            addCommands(event);
        }
    }

    private void addCommands(CaptureEvent event) {
        RecordFormat format = formats.of(event.client());
        if (format == null) {
            return;
        }
        try {
            ByteReader in = event.message();
            Input input = new Input();
            input.read(in);
            InputCommands.forEach(input, in, format.catalog().schema(), command -> {
                if (takeIfNew(event.client(), command)) {
                    remember(new RecordedCommand(event.nanos(), command.type().name(), command.values.toList()))
                            .write(payload.clear());
                    addToScript(EventKind.COMMAND, event);
                }
            });
        } catch (WireException refusedByTheServerToo) {
            // The session's close follows in the capture.
        }
    }

    /** As a server does, passes over a command that is repeated or overtaken, and a reliable one that is out of turn. */
    private boolean takeIfNew(int client, CommandCodec command) {
        Map<Integer, Long> lastIds = command.type().isReliable() ? lastReliableCommands : lastCommands;
        long lastId = lastIds.getOrDefault(client, command.id() - 1);
        boolean isNew = command.type().isReliable() ? command.id() == lastId + 1 : command.id() > lastId;
        if (isNew) {
            lastIds.put(client, command.id());
        }
        return isNew;
    }

    private void addToScript(EventKind kind, CaptureEvent event) {
        Playback.known(byNumber, event).add(kind, event.nanos() - originNanos, payload.array(), 0, payload.length());
    }
}
