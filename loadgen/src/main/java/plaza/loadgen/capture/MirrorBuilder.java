package plaza.loadgen.capture;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import plaza.engine.catalog.CommandType;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Frame;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.MessageType;
import plaza.loadgen.client.recording.ClientProfile;

/** Rebuilds every client's mirror from a capture's events, frame by frame. */
public final class MirrorBuilder implements Consumer<CaptureEvent> {
    /** Hears of each frame whose records have gone into a mirror. */
    public interface Listener {
        void onApplied(int id, Frame frame, Client receiver, boolean matchesDigests);
    }

    private static final ClientSettings AT_ONCE = ClientSettings.defaults().withPlayoutDelay(Duration.ZERO);

    private final boolean isFromServer;
    private final Listener listener;
    private final Map<Integer, Receiver> receivers = new HashMap<>();
    private final ClockOffset unusedClock = new ClockOffset();
    private final FrameHeader header = new FrameHeader();
    private final ByteWriter rewritten = new ByteWriter();

    public MirrorBuilder(boolean isFromServer, Listener listener) {
        this.isFromServer = isFromServer;
        this.listener = listener;
    }

    @Override
    public void accept(CaptureEvent event) {
        if (isFromServer) {
            acceptSent(event);
        } else if (event.kind() == EventKind.CLIENT) {
            receivers.put(
                    event.client(),
                    new Receiver(event.client(), ClientProfile.read(event.payload()), ClientSettings.defaults()));
        } else if (event.is(EventKind.DOWN, MessageType.FRAME)) {
            deliverFrame(event, event.nanos());
        } else {
            Playback.play(event, Playback.known(receivers, event).client);
        }
    }

    /** With no arrival times, the mirror is that of a client which gets every frame at the time of its stamp. */
    private void acceptSent(CaptureEvent event) {
        if (event.kind() == EventKind.CONNECTED) {
            Receiver receiver = new Receiver(event.client(), ClientProfile.UNKNOWN, AT_ONCE);
            receiver.client.start(0);
            receiver.client.onConnected(0);
            receivers.put(event.client(), receiver);
        } else if (event.is(EventKind.DOWN, MessageType.CLOSE)) {
            receivers.remove(event.client());
        } else if (event.is(EventKind.DOWN, MessageType.WELCOME)) {
            deliver(event, 0);
        } else if (event.is(EventKind.DOWN, MessageType.FRAME)) {
            event.readFrame(header);
            deliverFrame(event, header.scheduledMicros * 1000);
        }
    }

    /** These clients send no commands, and would close over a frame that confirms one. So that part is blanked. */
    private void deliverFrame(CaptureEvent event, long atNanos) {
        Receiver receiver = Playback.known(receivers, event);
        ByteReader in = receiver.hasReliableCommands ? event.readFrame(header) : null;
        if (in != null && header.notices.hasStatus) {
            header.notices.lastReliableCommand = 0;
            header.write(rewritten.clear());
            rewritten.raw(event.bytes(), in.position(), in.remaining());
            receiver.client.onMessage(rewritten.array(), 0, rewritten.length(), atNanos);
        } else {
            deliver(event, atNanos);
        }
    }

    private void deliver(CaptureEvent event, long atNanos) {
        Playback.known(receivers, event).client.onMessage(event.bytes(), event.offset(), event.length(), atNanos);
    }

    private final class Receiver implements ClientListener {
        private final int id;
        private final Client client;
        private boolean hasReliableCommands;

        Receiver(int id, ClientProfile profile, ClientSettings settings) {
            this.id = id;
            client = Playback.newClient(profile, settings, unusedClock, this);
        }

        @Override
        public void onWelcome(long sessionId, boolean isResumed, long nowNanos) {
            hasReliableCommands = client.catalog().schema().commands().stream().anyMatch(CommandType::isReliable);
        }

        @Override
        public void onFrameApplied(Frame frame, long atNanos) {
            listener.onApplied(id, frame, client, true);
        }

        @Override
        public void onDivergence(Frame frame) {
            listener.onApplied(id, frame, client, false);
        }
    }
}
