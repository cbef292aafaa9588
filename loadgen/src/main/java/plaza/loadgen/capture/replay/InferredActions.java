package plaza.loadgen.capture.replay;

import java.util.HashMap;
import java.util.Map;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.CommandCodec;
import plaza.engine.internal.wire.Input;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.capture.InputCommands;
import plaza.loadgen.capture.RecordFormats;
import plaza.loadgen.client.recording.RecordedCommand;

/** Works out what clients did from a server's capture. A server sees connections and commands, and never a pause. */
final class InferredActions {
    /** Hears each action, with the event that shows it. */
    interface Listener {
        void onJoin(CaptureEvent event);

        void onDepart(CaptureEvent event);

        void onCommand(CaptureEvent event, RecordedCommand command);
    }

    private final Listener listener;
    private final RecordFormats formats = new RecordFormats();
    private final Map<Integer, Long> lastCommands = new HashMap<>();
    /** A client's number in a server's capture is that of one session, so these go on through a resume. */
    private final Map<Integer, Long> lastReliableCommands = new HashMap<>();

    InferredActions(Listener listener) {
        this.listener = listener;
    }

    void accept(CaptureEvent event) {
        formats.observe(event);
        if (event.kind() == EventKind.CONNECTED) {
            lastCommands.remove(event.client());
            lastReliableCommands.remove(event.client());
            listener.onJoin(event);
        } else if (event.is(EventKind.DOWN, MessageType.CLOSE)) {
            listener.onDepart(event);
        } else if (event.is(EventKind.UP, MessageType.INPUT)) {
            readCommands(event);
        }
    }

    private void readCommands(CaptureEvent event) {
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
                    listener.onCommand(
                            event,
                            new RecordedCommand(event.nanos(), command.type().name(), command.values.toList()));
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
}
