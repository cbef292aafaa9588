package plaza.loadgen.client.socket;

import static java.util.Objects.requireNonNull;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.client.link.Dialer;

/** A WebSocket's opening and closing handshakes. Its subclasses say how frames become a client's messages. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows as the end of the channel.
abstract class WebSocket extends NettySocket {
    private static final int MAX_RESPONSE_BYTES = 64 * 1024;

    private final int maxMessageBytes;
    private @Nullable WebSocketClientHandshaker handshaker;
    private boolean hasSentClose;

    WebSocket(WebSocketClientHandshaker handshaker, Dialer.Events events, LongSupplier clockNanos) {
        super(events, clockNanos);
        this.handshaker = handshaker;
        maxMessageBytes = handshaker.maxFramePayloadLength();
    }

    /** Takes a whole message, a ping, a pong or a close. */
    abstract void onFrame(ChannelHandlerContext context, WebSocketFrame frame);

    /** Takes the server's answer to the upgrade, and throws unless it agrees. */
    void onResponse(ChannelHandlerContext context, FullHttpResponse response) {
        finishHandshake(context, response);
        opened(context);
    }

    @Override
    void prepare(ChannelPipeline pipeline) {
        pipeline.addLast(HttpExchange.newCodec(), new HttpObjectAggregator(MAX_RESPONSE_BYTES));
    }

    @Override
    public final void channelActive(ChannelHandlerContext context) {
        requireNonNull(handshaker).handshake(context.channel());
    }

    @Override
    final boolean isSending() {
        return !hasSentClose;
    }

    @Override
    final void unwrap(ChannelHandlerContext context, Object message) {
        if (message instanceof WebSocketFrame fragment && !fragment.isFinalFragment()) {
            aggregateFrom(context, fragment);
        } else if (message instanceof WebSocketFrame frame) {
            onFrame(context, frame);
        } else if (message instanceof FullHttpResponse response && handshaker != null) {
            onResponse(context, response);
        }
    }

    /** Few servers send fragments, and a handler that every frame passes through costs a few percent of a generator. */
    private void aggregateFrom(ChannelHandlerContext context, WebSocketFrame firstFragment) {
        ChannelPipeline pipeline = context.pipeline();
        pipeline.addBefore(context.name(), null, new WebSocketFrameAggregator(maxMessageBytes));
        pipeline.context(WebSocketFrameDecoder.class).fireChannelRead(firstFragment.retain());
    }

    final void finishHandshake(ChannelHandlerContext context, FullHttpResponse response) {
        if (!response.status().equals(HttpResponseStatus.SWITCHING_PROTOCOLS)) {
            throw new WebSocketHandshakeException(whyRefused(response));
        }
        requireNonNull(handshaker).finishHandshake(context.channel(), response);
        handshaker = null;
    }

    /** Says nothing of the answer's headers, where a redirect repeats the query. */
    static String whyRefused(FullHttpResponse response) {
        if (response.decoderResult().isFailure()) {
            return "it does not speak HTTP";
        }
        String answer = "it answered the WebSocket upgrade with HTTP " + response.status();
        return response.status().codeClass() == HttpStatusClass.REDIRECTION
                ? answer + ", and no redirect is followed: the URL may lack its last slash, or need wss://"
                : answer;
    }

    /** The frame for a client's own close, after which it sends nothing. */
    final CloseWebSocketFrame closeFrame(byte[] bytes, int offset, int length) {
        Close close = Close.read(new ByteReader().wrap(bytes, offset + 1, length - 1));
        hasSentClose = true;
        return new CloseWebSocketFrame(close.code(), close.reason());
    }

    /** RFC 6455 has each side send exactly one. */
    final void sendClose(ChannelHandlerContext context, CloseWebSocketFrame frame) {
        if (hasSentClose) {
            frame.release();
        } else {
            hasSentClose = true;
            context.writeAndFlush(frame);
        }
    }
}
