package plaza.engine.internal.frame;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Echo;

/** A message on its way to a socket. Whoever is handed one must {@link #release} it, on any thread, once it has gone. */
public final class OutboundMessage {
    private static final long NO_ECHO = -1;

    private final byte[] bytes;
    private final @Nullable FramePool pool;
    private int length;
    private long echoReceivedMicros = NO_ECHO;
    private @Nullable AtomicInteger awaiting;
    private @Nullable AtomicLong writtenNanos;

    OutboundMessage(byte[] bytes, @Nullable FramePool pool) {
        this.bytes = bytes;
        this.length = bytes.length;
        this.pool = pool;
    }

    /** A small or rare message, which is no charge on the frame pool. */
    public static OutboundMessage of(byte[] message) {
        return new OutboundMessage(message, null);
    }

    /** The message is the first {@link #length} of these. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public byte type() {
        return bytes[0];
    }

    /** Says that the message carries this echo, for {@link #stamp} to complete. */
    public OutboundMessage carrying(Echo echo) {
        echoReceivedMicros = echo.receivedMicros;
        return this;
    }

    /** Adds one to a count until the message is released. */
    public OutboundMessage countedIn(AtomicInteger count) {
        awaiting = count;
        count.incrementAndGet();
        return this;
    }

    /** Has {@link #stamp} note the time. Only for a message that is not from the pool. */
    public OutboundMessage timedIn(AtomicLong nanos) {
        writtenNanos = nanos;
        return this;
    }

    /** The transport calls this just before it writes. */
    public void stamp(LongSupplier clockNanos) {
        if (writtenNanos != null) {
            writtenNanos.set(clockNanos.getAsLong());
        }
        if (echoReceivedMicros != NO_ECHO) {
            Echo.stamp(bytes, clockNanos.getAsLong() / 1000 - echoReceivedMicros);
        }
    }

    public void release() {
        if (awaiting != null) {
            awaiting.decrementAndGet();
            awaiting = null;
        }
        echoReceivedMicros = NO_ECHO;
        if (pool != null) {
            pool.give(this);
        }
    }

    void fill(ByteWriter header, FrameBody body) {
        System.arraycopy(header.array(), 0, bytes, 0, header.length());
        System.arraycopy(body.bytes, 0, bytes, header.length(), body.length);
        length = header.length() + body.length;
    }
}
