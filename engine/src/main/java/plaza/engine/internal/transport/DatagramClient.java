package plaza.engine.internal.transport;

import java.util.OptionalLong;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.wire.ByteSink;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.internal.wire.Reassembly;

/** A client's side of one UDP connection: gets a cookie, splits and joins messages, and answers for a new address. */
public final class DatagramClient {
    private static final long KNOCK_REPEAT_NANOS = 250_000_000;

    private final ByteSink wire;
    private final ByteSink messages;
    private final Reassembly reassembly = new Reassembly();
    private boolean isOpen;
    private long id;
    /** Empty with a server that gives no key, and so lets no connection move. */
    private OptionalLong key = OptionalLong.empty();

    private int messageNumber;
    private long knockDueNanos;

    public DatagramClient(ByteSink wire, ByteSink messages, long nowNanos) {
        this.wire = wire;
        this.messages = messages;
        this.knockDueNanos = nowNanos;
    }

    /** Whether the cookie has come, and so messages can go. */
    public boolean isOpen() {
        return isOpen;
    }

    public long nextDeadlineNanos() {
        return isOpen ? Long.MAX_VALUE : knockDueNanos;
    }

    public void poll(long nowNanos) {
        if (nowNanos >= nextDeadlineNanos()) {
            knockDueNanos = nowNanos + KNOCK_REPEAT_NANOS;
            wire.accept(Datagrams.keyed(Datagrams.KNOCK, 0, 0));
        }
    }

    /** Sends a message, splitting it in a scratch space that many clients on one thread can share. */
    public void send(byte[] message, int length, Datagrams scratch) {
        messageNumber += scratch.split(id, messageNumber, message, 0, length, wire) ? 1 : 0;
    }

    public void onDatagram(byte[] bytes, int offset, int length) {
        if (length < Datagrams.HEADER_BYTES) {
            return;
        }
        if (bytes[offset] == Datagrams.COOKIE && !isOpen) {
            isOpen = true;
            id = Datagrams.id(bytes, offset);
            key = length < Datagrams.KEYED_BYTES
                    ? OptionalLong.empty()
                    : OptionalLong.of(Datagrams.payload(bytes, offset));
        } else if (bytes[offset] == Datagrams.CHALLENGE && key.isPresent()) {
            wire.accept(
                    Datagrams.keyed(Datagrams.MOVE, id, KeyedHash.proof(key.getAsLong(), Datagrams.id(bytes, offset))));
        } else if (isOpen
                && Datagrams.id(bytes, offset) == id
                && (bytes[offset] == Datagrams.WHOLE || bytes[offset] == Datagrams.PART)) {
            reassembly.accept(bytes, offset, length, Catalog.MAX_FRAME_BYTES, messages);
        }
    }
}
