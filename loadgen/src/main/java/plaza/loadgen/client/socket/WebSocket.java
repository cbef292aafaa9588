package plaza.loadgen.client.socket;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Probe;
import plaza.loadgen.client.link.Dialer;

/** Messages on a WebSocket. Its pings and closes become messages too, so an impaired link delays them like the rest. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows as the end of the channel.
final class WebSocket extends NettySocket {
    private static final int MAX_RESPONSE_BYTES = 64 * 1024;

    private @Nullable WebSocketClientHandshaker handshaker;
    private boolean hasSentClose;

    WebSocket(WebSocketClientHandshaker handshaker, Dialer.Events events, LongSupplier clockNanos) {
        super(events, clockNanos);
        this.handshaker = handshaker;
    }

    @Override
    void prepare(ChannelPipeline pipeline) {

        pipeline.addLast(
                new HttpClientCodec(),
                new HttpObjectAggregator(MAX_RESPONSE_BYTES),
                new WebSocketFrameAggregator(Catalog.MAX_FRAME_BYTES));
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        requireNonNull(handshaker).handshake(context.channel());
    }

    @Override
    boolean isSending() {
        return !hasSentClose;
    }

    @Override
    Object wrap(ByteBufAllocator allocator, byte[] bytes, int offset, int length) {
        return switch (bytes[offset]) {
            case MessageType.PROBE_REPLY ->
                new PongWebSocketFrame(Unpooled.copiedBuffer(bytes, offset + 1, length - 1));
            case MessageType.CLOSE -> {
                Close close = Close.read(new ByteReader().wrap(bytes, offset + 1, length - 1));
                hasSentClose = true;
                yield new CloseWebSocketFrame(close.code(), close.reason());
            }
            default -> new BinaryWebSocketFrame(allocator.directBuffer(length).writeBytes(bytes, offset, length));
        };
    }

    @Override
    void unwrap(ChannelHandlerContext context, Object message) {
        if (message instanceof BinaryWebSocketFrame frame) {
            deliver(frame.content());
        } else if (message instanceof PingWebSocketFrame ping && ping.content().readableBytes() == Long.BYTES) {
            deliver(Probe.ask(ping.content().readLongLE()));
        } else if (message instanceof PingWebSocketFrame ping
                && context.channel().isWritable()) {
            context.writeAndFlush(new PongWebSocketFrame(ping.content().retain()));
        } else if (message instanceof CloseWebSocketFrame frame) {
            Close close = new Close(frame.statusCode() < 0 ? Close.LOST : frame.statusCode(), frame.reasonText());
            sendClose(context, frame.retainedDuplicate());
            deliver(close);
        } else if (message instanceof TextWebSocketFrame) {
            sendClose(context, new CloseWebSocketFrame(Close.PROTOCOL_ERROR, "messages are binary, not text"));
            deliver(new Close(Close.PROTOCOL_ERROR, "the server sent text, so it is not plaza"));
        } else if (message instanceof FullHttpResponse response && handshaker != null) {
            if (!response.status().equals(HttpResponseStatus.SWITCHING_PROTOCOLS)) {
                throw new WebSocketHandshakeException(whyRefused(response));
            }
            handshaker.finishHandshake(context.channel(), response);
            handshaker = null;
            opened(context);
        }
    }

    /** Says nothing of the answer's headers, where a redirect repeats the query. */
    private static String whyRefused(FullHttpResponse response) {
        if (response.decoderResult().isFailure()) {
            return "it does not speak HTTP";
        }
        String answer = "it answered the WebSocket upgrade with HTTP " + response.status();
        return response.status().codeClass() == HttpStatusClass.REDIRECTION
                ? answer + ", and no redirect is followed: the URL may lack its last slash, or need wss://"
                : answer;
    }

    /** RFC 6455 has each side send exactly one. */
    private void sendClose(ChannelHandlerContext context, CloseWebSocketFrame frame) {
        if (hasSentClose) {
            frame.release();
        } else {
            hasSentClose = true;
            context.writeAndFlush(frame);
        }
    }

    private void deliver(byte[] message) {
        deliver(message, message.length);
    }
}
