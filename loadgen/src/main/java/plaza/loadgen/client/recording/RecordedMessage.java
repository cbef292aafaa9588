package plaza.loadgen.client.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;

/**
 * One WebSocket message as a capture holds it.
 *
 * @param isOverhead whether it counts only among the bytes, as a heartbeat does
 * @param wireBytes its size as it travelled, which may have been compressed
 * @param payload uncompressed, and with its secrets masked
 */
public record RecordedMessage(boolean isSent, boolean isText, boolean isOverhead, int wireBytes, ByteBuffer payload) {
    private static final int TEXT = 1;
    private static final int OVERHEAD = 2;

    /** The payload is valid as long as the event is. */
    public static RecordedMessage read(CaptureEvent event) {
        ByteReader in = event.payload();
        int flags = in.u8();
        int wireBytes = in.varint(Integer.MAX_VALUE);
        ByteBuffer payload =
                ByteBuffer.wrap(in.array(), in.position(), in.remaining()).slice();
        return new RecordedMessage(
                event.kind() == EventKind.SENT, (flags & TEXT) != 0, (flags & OVERHEAD) != 0, wireBytes, payload);
    }

    public byte[] toBytes() {
        byte[] bytes = new byte[payload.remaining()];
        payload.get(payload.position(), bytes);
        return bytes;
    }

    public String toText() {
        return new String(toBytes(), UTF_8);
    }

    public RecordedMessage withPayload(byte[] bytes) {
        return new RecordedMessage(isSent, isText, isOverhead, wireBytes, ByteBuffer.wrap(bytes));
    }

    /** No server may send more than a block holds, but a bot could. */
    ByteWriter write(ByteWriter out) {
        return out.u8((isText ? TEXT : 0) | (isOverhead ? OVERHEAD : 0))
                .varint(wireBytes)
                .raw(
                        payload.array(),
                        payload.arrayOffset() + payload.position(),
                        Math.min(payload.remaining(), Catalog.MAX_FRAME_BYTES));
    }
}
