package plaza.loadgen.client.protocol.socketio;

import java.util.Map;
import java.util.Optional;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.client.protocol.websocket.RecordedProtocol;
import plaza.loadgen.client.recording.RecordedMessage;

/** Reads recorded events and acknowledgements as bots hear them. One with attachments is whole at the last of those. */
public final class RecordedSocket implements RecordedProtocol {
    private PacketDecoder received = newDecoder();
    private PacketDecoder sent = newDecoder();

    @Override
    public void describe(RecordedMessage message, Map<String, Object> parts) {
        decode(message)
                .filter(packet -> packet.type().isEventOrAck())
                .ifPresentOrElse(
                        packet -> parts.put("message", Events.describe(packet, message.isSent())),
                        () -> RecordedProtocol.super.describe(message, parts));
    }

    /** Empty for garbage, for what is Engine.IO's own, and until the last attachment. */
    Optional<Packet> decode(RecordedMessage message) {
        PacketDecoder decoder = message.isSent() ? sent : received;
        try {
            return message.isText()
                    ? EngineIo.packetIn(message.toText()).flatMap(decoder::onText)
                    : decoder.onBytes(message.payload().duplicate());
        } catch (WireException garbageOrMasked) {
            received = message.isSent() ? received : newDecoder();
            sent = message.isSent() ? newDecoder() : sent;
            return Optional.empty();
        }
    }

    private static PacketDecoder newDecoder() {
        return new PacketDecoder(Catalog.MAX_FRAME_BYTES);
    }
}
