package plaza.loadgen.client.protocol.websocket;

import io.netty.handler.codec.http.websocketx.extensions.WebSocketExtensionData;
import io.netty.handler.codec.http.websocketx.extensions.WebSocketExtensionUtil;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.spec.endpoint.WebSocketOptions;

/** One connection's compression, as RFC 7692 has it. */
final class PerMessageDeflate {
    /** Ends each flushed block, and is left off on the wire. */
    private static final byte[] TAIL = {0, 0, -1, -1};

    private static final int MOST_WINDOW_BITS = 15;

    /** All that an answer may have. A browser fails the connection at any other. */
    private static final Pattern PARAMETER =
            Pattern.compile("(client|server)_(no_context_takeover|max_window_bits=([89]|1[0-5]))");

    private final WebSocketOptions options;
    private final MessageBuffers buffers;
    private final int longestDeflatedBytes;
    private @Nullable Inflater inflater;

    /** Takes the server's {@code Sec-WebSocket-Extensions}. Throws a {@link WireException} unless that answers the offer. */
    PerMessageDeflate(String header, WebSocketOptions options, MessageBuffers buffers) {
        List<WebSocketExtensionData> chosen = WebSocketExtensionUtil.extractExtensions(header);
        if (!options.offersCompression()
                || chosen.size() != 1
                || !chosen.get(0).name().equals("permessage-deflate")) {
            throw new WireException(Close.PROTOCOL_ERROR, "the server chose an extension that was not offered");
        }
        Map<String, String> parameters = chosen.get(0).parameters();
        parameters.forEach((name, value) -> {
            if (!PARAMETER.matcher(value == null ? name : name + "=" + value).matches()) {
                throw new WireException(
                        Close.PROTOCOL_ERROR, "the server chose a window or an option that deflate does not have");
            }
        });
        this.options = options;
        this.buffers = buffers;
        int windowBits = Integer.parseInt(parameters.getOrDefault("client_max_window_bits", "15"));
        longestDeflatedBytes = windowBits == MOST_WINDOW_BITS ? Integer.MAX_VALUE : 1 << windowBits;
    }

    /** Java's window cannot be narrowed, so a message that is longer than the server's goes as it is. */
    boolean canDeflate(int length) {
        return length > 0 && length <= longestDeflatedBytes;
    }

    /** Appends a compressed payload, and gives the length of {@code out} without what the wire leaves off. */
    int deflate(byte[] payload, ByteWriter out) {
        Deflater deflater = buffers.freshDeflater();
        deflater.setInput(payload);
        byte[] chunk = buffers.deflated;
        int length;
        do {
            length = deflater.deflate(chunk, 0, chunk.length, Deflater.SYNC_FLUSH);
            out.raw(chunk, 0, length);
        } while (length == chunk.length);
        return out.length() - TAIL.length;
    }

    /** The result is valid until the thread's next call. It stops at the limit, however much more there would be. */
    ByteBuffer inflate(byte[] bytes, int offset, int length) {
        if (inflater == null) {
            inflater = new Inflater(true);
        }
        try {
            inflater.setInput(bytes, offset, length);
            int size = drain(inflater, 0);
            if (inflater.finished()) {
                inflater.reset();
            } else {
                inflater.setInput(TAIL);
                size = drain(inflater, size);
            }
            return ByteBuffer.wrap(buffers.inflated, 0, size);
        } catch (DataFormatException garbage) {
            throw new WireException("the server sent a message that does not inflate");
        }
    }

    void close() {
        if (inflater != null) {
            inflater.end();
        }
    }

    private int drain(Inflater from, int start) throws DataFormatException {
        int size = start;
        while (true) {
            size += from.inflate(buffers.inflated, size, buffers.inflated.length - size);
            if (size > options.maxMessageBytes()) {
                throw new WireException(Close.TOO_LARGE, options.tooLarge().reason());
            }
            if (size < buffers.inflated.length) {
                return size;
            }
            buffers.inflated =
                    Arrays.copyOf(buffers.inflated, (int) Math.min(2L * size, options.maxMessageBytes() + 1));
        }
    }
}
