package plaza.loadgen.capture.inspect;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.EventKind;
import plaza.loadgen.capture.RecordedClients;
import plaza.loadgen.client.protocol.websocket.RecordedProtocol;
import plaza.loadgen.client.recording.RecordedMessage;

/** A {@link Dump} of a capture of format 2. */
final class MessageDump implements Consumer<CaptureEvent> {
    /** The kind of line that has a whole mirror, after a message has been applied to it. */
    static final String STATE = "state";

    private final Dump.Filter filter;
    private final Consumer<EventLine> out;
    private final RecordedClients clients;

    MessageDump(CaptureReader capture, Dump.Filter filter, Consumer<EventLine> out) {
        this.filter = filter;
        this.out = out;
        clients = new RecordedClients(capture);
    }

    @Override
    public void accept(CaptureEvent event) {
        if (!filter.includes(event.client())) {
            return;
        }
        RecordedProtocol protocol = clients.play(event).protocol();
        Map<String, Object> parts = new LinkedHashMap<>();
        if (event.kind() == EventKind.RECEIVED || event.kind() == EventKind.SENT) {
            RecordedMessage message = RecordedMessage.read(event);
            parts.put("bytes", message.wireBytes());
            protocol.describe(message, parts);
        } else {
            EventParts.ofEvent(event, parts);
        }
        String kind = Dump.EVENTS.get(event.kind().ordinal());
        if (filter.passes(event, kind)) {
            out.accept(new EventLine(event.nanos(), event.client(), kind, parts));
        }
        if (event.kind() == EventKind.RECEIVED && filter.passes(event, STATE)) {
            protocol.newState()
                    .ifPresent(state ->
                            out.accept(new EventLine(event.nanos(), event.client(), STATE, Map.of(STATE, state))));
        }
    }
}
