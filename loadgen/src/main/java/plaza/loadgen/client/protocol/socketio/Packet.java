package plaza.loadgen.client.protocol.socketio;

import org.jspecify.annotations.Nullable;

/**
 * One packet of Socket.IO. One that travels with attachments is an event or an acknowledgement like any other.
 *
 * @param ackId what pairs an event with its acknowledgement, or {@link #NO_ACK}
 * @param data a tree of plain values, with bytes where its attachments belong, or null if it has none
 */
public record Packet(
        Type type, String namespace, long ackId, @Nullable Object data) {
    static final String MAIN_NAMESPACE = "/";
    static final long NO_ACK = -1;

    /** The last whole number that JavaScript holds exactly. */
    static final long MAX_ACK_ID = (1L << 53) - 1;

    public enum Type {
        CONNECT('0'),
        DISCONNECT('1'),
        EVENT('2'),
        ACK('3'),
        CONNECT_ERROR('4');

        final char digit;

        Type(char digit) {
            this.digit = digit;
        }

        boolean isEventOrAck() {
            return this == EVENT || this == ACK;
        }
    }
}
