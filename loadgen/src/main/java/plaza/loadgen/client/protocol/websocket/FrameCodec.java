package plaza.loadgen.client.protocol.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.client.link.ClientLink;
import plaza.loadgen.client.link.FrameType;
import plaza.loadgen.spec.endpoint.WebSocketOptions;

/** Turns one client's payloads into what its link carries, each a {@link FrameType} and its bytes, and back. */
final class FrameCodec {
    private static final char REPLACEMENT = 0xFFFD;

    private final ClientLink link;
    private final WebSocketOptions options;
    private final MessageBuffers buffers;
    private @Nullable PerMessageDeflate compression;

    FrameCodec(ClientLink link, WebSocketOptions options, MessageBuffers buffers) {
        this.link = link;
        this.options = options;
        this.buffers = buffers;
    }

    void onExtensions(String header) {
        compression = new PerMessageDeflate(header, options, buffers);
    }

    /** The connection is over. */
    void reset() {
        if (compression != null) {
            compression.close();
            compression = null;
        }
    }

    /** Gives the size of the payload on the wire. */
    int send(byte type, byte[] payload) {
        ByteWriter out = buffers.outgoing.clear();
        int length = compression != null && FrameType.isData(type) && compression.canDeflate(payload.length)
                ? compression.deflate(payload, out.u8(type | FrameType.COMPRESSED))
                : out.u8(type).raw(payload, 0, payload.length).length();
        link.send(out.array(), length);
        return length - 1;
    }

    void send(Close close) {
        byte[] message = close.toBytes();
        link.send(message, message.length);
    }

    /** What follows a frame's type, inflated if need be. */
    ByteBuffer payloadOf(byte[] bytes, int offset, int length) {
        if ((bytes[offset] & FrameType.COMPRESSED) == 0) {
            return ByteBuffer.wrap(bytes, offset + 1, length - 1).slice();
        }
        if (compression == null) {
            throw new WireException(Close.PROTOCOL_ERROR, "the server compressed a message without agreeing to");
        }
        return compression.inflate(bytes, offset + 1, length - 1).slice();
    }

    /** The strict decoder is slow, so it sees only a text in which the quick one may have replaced something. */
    static String textOf(ByteBuffer payload) {
        String text = new String(payload.array(), payload.arrayOffset(), payload.remaining(), UTF_8);
        try {
            return text.indexOf(REPLACEMENT) < 0
                    ? text
                    : UTF_8.newDecoder().decode(payload.duplicate()).toString();
        } catch (CharacterCodingException garbage) {
            throw new WireException("the server sent text that is not UTF-8");
        }
    }
}
