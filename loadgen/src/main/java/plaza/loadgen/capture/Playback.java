package plaza.loadgen.capture;

import java.util.Map;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Uplink;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.client.recording.ClientProfile;

/** Plays recorded events through a real client, whose own messages are discarded. */
public final class Playback {
    /** A link that drops what is sent. */
    public record DiscardingUplink(boolean isReliable) implements Uplink {
        @Override
        public void connect() {}

        @Override
        public void send(byte[] bytes, int length) {}

        @Override
        public void disconnect() {}
    }

    private Playback() {}

    public static Client newClient(
            ClientProfile profile, ClientSettings settings, ClockOffset clock, ClientListener listener) {
        return new Client(profile.applyTo(settings), clock, new DiscardingUplink(profile.isReliable()), listener);
    }

    /** Does to a client what was done to the recorded one. Commands are left out, since they change no mirror. */
    public static void play(CaptureEvent event, Client client) {
        long nanos = event.nanos();
        switch (event.kind()) {
            case DOWN -> client.onMessage(event.bytes(), event.offset(), event.length(), nanos);
            case JOIN -> client.start(nanos);
            case DEPART, DISMISS -> client.leave(nanos);
            case CONNECTED -> client.onConnected(nanos);
            case DISCONNECTED -> client.onDisconnected(event.payload().text(), nanos);
            case TIMEOUT -> client.poll(nanos);
            case PAUSE -> client.pause(nanos);
            case WAKE -> client.wake(nanos);
            case HANG_UP -> client.onDisconnected("the client hung up", nanos);
            case CORRUPT -> {
                ByteReader in = event.payload();
                client.corruptMirror(in.u64(), in.u8() != 0, nanos);
            }
            default -> {}
        }
    }

    /** What a capture holds for a client. Throws if it has not introduced that client. */
    public static <T> T known(Map<Integer, T> clients, CaptureEvent event) {
        T known = clients.get(event.client());
        if (known == null) {
            throw new WireException("client " + event.client() + " has an event before its introduction");
        }
        return known;
    }
}
