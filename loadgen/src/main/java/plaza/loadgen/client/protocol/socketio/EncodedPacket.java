package plaza.loadgen.client.protocol.socketio;

import java.util.ArrayList;
import java.util.List;
import plaza.loadgen.spec.template.JsonTrees;

/**
 * A packet as it travels: a text such as <code>51-/chat,7["photo",{"_placeholder":true,"num":0}]</code>, and then each
 * attachment in a message of its own. Only the first digit is always there.
 */
public record EncodedPacket(String text, List<byte[]> attachments) {
    static final char BINARY_EVENT = '5';
    static final char BINARY_ACK = '6';

    public static EncodedPacket of(Packet packet) {
        List<byte[]> attachments = new ArrayList<>(0);

        Object data = packet.type().isEventOrAck() ? Attachments.extract(packet.data(), attachments) : packet.data();
        StringBuilder text = new StringBuilder();
        if (attachments.isEmpty()) {
            text.append(packet.type().digit);
        } else {
            text.append(packet.type() == Packet.Type.EVENT ? BINARY_EVENT : BINARY_ACK)
                    .append(attachments.size())
                    .append('-');
        }
        if (!packet.namespace().equals(Packet.MAIN_NAMESPACE)) {
            text.append(packet.namespace()).append(',');
        }
        if (packet.ackId() != Packet.NO_ACK) {
            text.append(packet.ackId());
        }
        if (data != null) {
            text.append(JsonTrees.write(data));
        }
        return new EncodedPacket(text.toString(), attachments);
    }
}
