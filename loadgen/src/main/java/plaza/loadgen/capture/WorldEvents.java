package plaza.loadgen.capture;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Welcome;

/** Finds the world's events in a capture's frames, each once, as it first reaches its client. */
public final class WorldEvents implements Consumer<CaptureEvent> {
    /** Hears of each event, which is valid only during the call, and of how many the client missed just before it. */
    public interface Listener {
        void onEvent(CaptureEvent frame, FrameEvents event, long missedBefore);
    }

    private final Listener listener;
    private final FrameHeader header = new FrameHeader();

    /** The schema of each connection that has been welcomed. */
    private final Map<Integer, Schema> schemas = new HashMap<>();

    private final Map<Integer, Long> nextNumbers = new HashMap<>();

    public WorldEvents(Listener listener) {
        this.listener = listener;
    }

    @Override
    public void accept(CaptureEvent event) {
        if (event.kind() == EventKind.CONNECTED) {
            schemas.remove(event.client());
        } else if (event.is(EventKind.DOWN, MessageType.WELCOME) && event.length() > 1) {
            onWelcome(event.client(), Welcome.read(event.message()));
        } else if (event.is(EventKind.DOWN, MessageType.FRAME)) {
            Schema schema = schemas.get(event.client());
            if (schema != null && !schema.events().isEmpty()) {
                event.readFrame(header);
                onFrame(event, new FrameEvents(header, schema));
            }
        }
    }

    /** On UDP a welcome can come again, and only the first counts. */
    private void onWelcome(int client, Welcome welcome) {
        if (schemas.putIfAbsent(client, welcome.format().catalog().schema()) == null && !welcome.isResumed()) {
            nextNumbers.remove(client);
        }
    }

    private void onFrame(CaptureEvent frame, FrameEvents events) {
        while (events.next()) {
            long missed = events.number() - nextNumbers.getOrDefault(frame.client(), 0L);
            if (missed >= 0) {
                nextNumbers.put(frame.client(), events.number() + 1);
                listener.onEvent(frame, events, missed);
            }
        }
    }
}
