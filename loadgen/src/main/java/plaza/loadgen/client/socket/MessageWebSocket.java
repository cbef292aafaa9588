package plaza.loadgen.client.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.function.LongSupplier;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.transport.ReadBuffer;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.client.link.FrameType;
import plaza.loadgen.client.link.HttpCall;
import plaza.loadgen.spec.endpoint.WebSocketOptions;

/** The WebSocket of a protocol other than plaza's. Each frame passes as its {@link FrameType} and its payload. */
final class MessageWebSocket extends WebSocket {

    /** The reserved bit that permessage-deflate takes, as Netty numbers them. */
    private static final int RSV_COMPRESSED = 4;

    private final WebSocketOptions options;

    MessageWebSocket(
            Target target, Request request, WebSocketOptions options, Dialer.Events events, LongSupplier clockNanos) {
        super(new UpgradeHandshaker(target, request, options), events, clockNanos);
        this.options = options;
    }

    @Override
    int maxMessageBytes() {
        return (int) options.maxMessageBytes();
    }

    @Override
    void onResponse(ChannelHandlerContext context, FullHttpResponse response) {
        boolean isUpgraded = response.status().equals(HttpResponseStatus.SWITCHING_PROTOCOLS);
        String chosen = response.headers()
                .get(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL, "")
                .strip();
        if (response.decoderResult().isSuccess()
                && HttpCall.isRefusal(response.status().code())
                && !isUpgraded) {
            deliver(FrameType.REFUSAL, whyRefused(response));
        } else if (isUpgraded
                && !options.subprotocols().isEmpty()
                && !options.subprotocols().contains(chosen)) {
            deliver(FrameType.REFUSAL, "the server chose none of the subprotocols");
        } else {
            finishHandshake(context, response);
            if (response.headers().contains(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS)) {
                deliver(
                        FrameType.EXTENSIONS,
                        String.join(",", response.headers().getAll(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS)));
            }
            // The server's first message may be in the same read.
            openNow();
        }
    }

    @Override
    Object wrap(ByteBufAllocator allocator, byte[] bytes, int offset, int length) {
        byte type = bytes[offset];
        if (type == FrameType.CLOSE) {
            return closeFrame(bytes, offset, length);
        }
        // Netty masks it into a direct buffer before this call's bytes can change.
        ByteBuf payload = Unpooled.wrappedBuffer(bytes, offset + 1, length - 1);
        int rsv = (type & FrameType.COMPRESSED) == 0 ? 0 : RSV_COMPRESSED;
        return switch (type & ~FrameType.COMPRESSED) {
            case FrameType.TEXT -> new TextWebSocketFrame(true, rsv, payload);
            case FrameType.BINARY -> new BinaryWebSocketFrame(true, rsv, payload);
            case FrameType.PING -> new PingWebSocketFrame(payload);
            default -> new PongWebSocketFrame(payload);
        };
    }

    @Override
    void onFrame(ChannelHandlerContext context, WebSocketFrame frame) {
        if (frame instanceof CloseWebSocketFrame given) {
            Close close = new Close(given.statusCode() < 0 ? Close.NO_CODE : given.statusCode(), given.reasonText());
            sendClose(context, given.retainedDuplicate());
            deliver(close);
            return;
        }
        byte type = typeOf(frame);
        if (frame.rsv() == 0 || (frame.rsv() == RSV_COMPRESSED && FrameType.isData(type))) {
            int flags = frame.rsv() == 0 ? 0 : FrameType.COMPRESSED;
            deliver(
                    ReadBuffer.copyOf(type | flags, frame.content()),
                    1 + frame.content().readableBytes());
        } else {
            deliver(new Close(Close.PROTOCOL_ERROR, "the server set a reserved bit of a frame"));
        }
    }

    @Override
    Close tooLarge() {
        return options.tooLarge();
    }

    private void deliver(byte type, String text) {
        ByteBuf payload = Unpooled.wrappedBuffer(text.getBytes(UTF_8));
        deliver(ReadBuffer.copyOf(type, payload), 1 + payload.readableBytes());
    }

    private static byte typeOf(WebSocketFrame frame) {
        if (frame instanceof TextWebSocketFrame) {
            return FrameType.TEXT;
        }
        if (frame instanceof BinaryWebSocketFrame) {
            return FrameType.BINARY;
        }
        return frame instanceof PingWebSocketFrame ? FrameType.PING : FrameType.PONG;
    }
}
