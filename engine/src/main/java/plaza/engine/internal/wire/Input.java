package plaza.engine.internal.wire;

import plaza.engine.catalog.CommandType;

/** What a client sends once it has joined: any of an ack, a ping, a count of events and commands, in one write. Reusable. */
public final class Input {
    private static final int ACK = 1;
    private static final int PING = 2;
    private static final int COMMAND = 4;
    private static final int EVENTS = 8;
    private static final int RELIABLE = 16;
    /** The type, the flags, and an ack and a ping at their longest. */
    private static final int MAX_PREFIX_BYTES = 2 + 8 + 10 + 8 + 8;
    /** A count of events, and the length of a reliable command. */
    private static final int MAX_EXTENDED_BYTES = 8 + 3;

    public boolean hasAck;
    public long newest;
    public long mask;
    public long digest;

    public boolean hasPing;
    public long clientMicros;

    /** How many of its session's events the client has had or missed. */
    public long eventsReceived;
    /** Whether a command takes up the rest of the message. */
    public boolean hasCommand;
    /** Whether reliable commands do, each as a blob. */
    public boolean hasReliableCommands;

    /** The size of the largest message that carries this command. */
    public static int maxBytes(CommandType type, long features) {
        return MAX_PREFIX_BYTES + (features == Features.NONE ? 0 : MAX_EXTENDED_BYTES) + CommandCodec.maxBytes(type);
    }

    /** Reads up to the command, if there is one. */
    public void read(ByteReader in) {
        int flags = in.u8();
        hasAck = (flags & ACK) != 0;
        hasPing = (flags & PING) != 0;
        hasCommand = (flags & COMMAND) != 0;
        hasReliableCommands = !hasCommand && (flags & RELIABLE) != 0;
        if (hasAck) {
            newest = in.varint();
            mask = ~in.varbits();
            digest = in.u64();
        }
        if (hasPing) {
            clientMicros = in.varint();
        }
        eventsReceived = (flags & EVENTS) != 0 ? in.varint() : 0;
    }

    /** Writes up to the command, if there is one. */
    public void write(ByteWriter out) {
        out.u8(MessageType.INPUT)
                .u8((hasAck ? ACK : 0)
                        | (hasPing ? PING : 0)
                        | (hasCommand ? COMMAND : 0)
                        | (eventsReceived > 0 ? EVENTS : 0)
                        | (hasReliableCommands ? RELIABLE : 0));
        if (hasAck) {
            // Inverted, a window with no gaps takes one byte.
            out.varint(newest).varint(~mask).u64(digest);
        }
        if (hasPing) {
            out.varint(clientMicros);
        }
        if (eventsReceived > 0) {
            out.varint(eventsReceived);
        }
    }
}
