package plaza.loadgen.client.protocol.socketio;

import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Units;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.spec.template.JsonTrees;

/** Puts one connection's packets together from their {@link EncodedPacket parts}. It throws a {@link WireException} at garbage. */
public final class PacketDecoder {
    /** For one packet. Socket.IO's own parser takes ten, unless it is told to take more. */
    static final int MAX_ATTACHMENTS = 1000;

    private static final Pattern HEADER =
            Pattern.compile("(?:[0-4]|[56](?<attachments>\\d{1,9})-)(?:(?<namespace>/[^,]*),?)?(?<ack>\\d{1,16})?");

    private final long maxAttachedBytes;
    private final List<byte[]> attachments = new ArrayList<>(0);
    private @Nullable Packet incomplete;
    private int attachmentCount;
    private long attachedBytes;

    /** Takes the limit on all the attachments of one packet. */
    public PacketDecoder(long maxAttachedBytes) {
        this.maxAttachedBytes = maxAttachedBytes;
    }

    /** Gives the packet, unless its attachments are still to come. */
    public Optional<Packet> onText(String text) {
        if (incomplete != null) {
            throw new WireException(Close.PROTOCOL_ERROR, "the server sent a packet where an attachment was due");
        }
        Matcher header = HEADER.matcher(text);
        if (!header.lookingAt()) {
            throw new WireException("the server sent a packet that is not Socket.IO's");
        }
        Packet packet = new Packet(
                typeOf(text.charAt(0)),
                requireNonNullElse(header.group("namespace"), Packet.MAIN_NAMESPACE),
                header.start("ack") < 0 ? Packet.NO_ACK : Long.parseLong(header.group("ack")),
                header.end() == text.length() ? null : dataOf(text.substring(header.end())));
        if (!isWellFormed(packet)) {
            throw new WireException("the server sent a malformed " + Names.of(packet.type()) + " packet");
        }
        attachmentCount = header.start("attachments") < 0 ? 0 : Integer.parseInt(header.group("attachments"));
        if (attachmentCount > MAX_ATTACHMENTS) {
            throw new WireException(
                    Close.TOO_LARGE, "the server sent a packet with more than " + MAX_ATTACHMENTS + " attachments");
        }
        if (attachmentCount == 0) {
            return Optional.of(packet);
        }
        incomplete = packet;
        attachedBytes = 0;
        return Optional.empty();
    }

    /** Gives the packet, if this is its last attachment. */
    public Optional<Packet> onBytes(ByteBuffer bytes) {
        Packet packet = incomplete;
        if (packet == null) {
            throw new WireException(
                    Close.PROTOCOL_ERROR,
                    "the server sent bytes that are no attachment; only Socket.IO's default parser is supported");
        }
        attachedBytes += bytes.remaining();
        if (attachedBytes > maxAttachedBytes) {
            throw new WireException(
                    Close.TOO_LARGE,
                    "the server attached more than " + Units.formatSize(maxAttachedBytes)
                            + " to a packet; see --max-message");
        }
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(copy);
        attachments.add(copy);
        if (attachments.size() < attachmentCount) {
            return Optional.empty();
        }
        Object data = Attachments.insert(packet.data(), attachments.toArray(byte[][]::new));
        attachments.clear();
        incomplete = null;
        return Optional.of(new Packet(packet.type(), packet.namespace(), packet.ackId(), data));
    }

    static Packet.Type typeOf(char digit) {
        return switch (digit) {
            case '0' -> Packet.Type.CONNECT;
            case '1' -> Packet.Type.DISCONNECT;
            case '2', EncodedPacket.BINARY_EVENT -> Packet.Type.EVENT;
            case '3', EncodedPacket.BINARY_ACK -> Packet.Type.ACK;
            default -> Packet.Type.CONNECT_ERROR;
        };
    }

    private static @Nullable Object dataOf(String json) {
        return JsonTrees.parse(json)
                .orElseThrow(() ->
                        new WireException("the server sent a packet whose data is not JSON, or is nested too deeply"))
                .value();
    }

    private static boolean isWellFormed(Packet packet) {
        Object data = packet.data();
        return packet.ackId() <= Packet.MAX_ACK_ID
                && switch (packet.type()) {
                    case CONNECT -> data == null || data instanceof Map;
                    case DISCONNECT -> data == null;
                    case EVENT -> data instanceof List<?> list && !list.isEmpty() && Events.isName(list.get(0));
                    case ACK -> data instanceof List && packet.ackId() != Packet.NO_ACK;
                    case CONNECT_ERROR -> data instanceof Map || data instanceof String;
                };
    }
}
