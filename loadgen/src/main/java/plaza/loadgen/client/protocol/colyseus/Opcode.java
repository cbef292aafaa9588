package plaza.loadgen.client.protocol.colyseus;

import plaza.loadgen.client.protocol.colyseus.state.SchemaReader;

/** The first byte of what a room and its client send each other. */
final class Opcode {
    /** The room's handshake, and the client's answer to it. */
    static final int JOIN = 10;

    static final int ERROR = 11;
    static final int LEAVE = 12;
    static final int DATA = 13;
    static final int FULL_STATE = 14;
    static final int PATCH = 15;
    static final int BYTES = 17;
    static final int PING = 18;
    static final int REQUEST = 21;
    static final int RESPONSE = 22;

    /** A bit beside the opcode, which says that the room's clock and the last input that it took come first. */
    static final int TIMED = 0x80;

    static final int TIMED_PREFIX_BYTES = 8;

    private Opcode() {}

    /** Reads a message's opcode, and skips any times after it. */
    static int read(SchemaReader in) {
        int first = in.u8();
        in.skip((first & TIMED) == 0 ? 0 : TIMED_PREFIX_BYTES);
        return first & ~TIMED;
    }
}
