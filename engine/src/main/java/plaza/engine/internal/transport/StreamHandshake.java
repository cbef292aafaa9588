package plaza.engine.internal.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.wire.Close;

/** Makes one accepted socket into a session, once it has shown which protocol it speaks. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of the channel.
final class StreamHandshake {
    /** A socket that is not a session by then is closed, so an HTTP client has this long to read its answer. */
    private static final int PATIENCE_SECONDS = 5;

    final Service service;
    private final Channel channel;
    private final Outbox outbox;
    private final DescriptorLimiter doorway;
    private final Future<?> deadline;

    StreamHandshake(Channel channel, Service service, Outbox outbox, DescriptorLimiter doorway) {
        this.doorway = doorway;
        this.channel = channel;
        this.service = service;
        this.outbox = outbox;
        deadline = channel.eventLoop().schedule(() -> channel.close(), PATIENCE_SECONDS, TimeUnit.SECONDS);
        channel.closeFuture().addListener(closed -> deadline.cancel(false));
    }

    void openTcp() {
        channel.pipeline().addLast(Framing.tcpDecoder(service.maxMessageBytes()));
        open(Framing.TCP);
    }

    void openWebSocket(FullHttpRequest request) {
        WebSocketDecoderConfig config = WebSocketDecoderConfig.newBuilder()
                .maxFramePayloadLength(service.maxMessageBytes())
                .closeOnProtocolViolation(false)
                .build();
        // A browser that offers subprotocols gives up unless one is named back. They mean nothing here, so the first
        // is.
        ChannelFuture response = new WebSocketServerHandshaker13(
                        request.uri(), WebSocketServerHandshaker.SUB_PROTOCOL_WILDCARD, config)
                .handshake(channel, request);
        channel.pipeline().addLast(new WebSocketFrameAggregator(service.maxMessageBytes()));
        open(Framing.WEBSOCKET).awaitWrite(response);
    }

    private StreamLink open(Framing framing) {
        deadline.cancel(false);
        StreamLink link = new StreamLink(channel, framing, service.clockNanos());
        Inbox inbox = service.acceptor().accept(outbox.across(link));
        if (!service.access().admitsTransportOf(channel)) {
            inbox.end(new Close(Close.REFUSED, "the server takes only TLS: use wss://"));
        } else if (!doorway.admitsSession(channel)) {
            inbox.end(new Close(Close.REFUSED, DescriptorLimiter.REFUSAL));
        }
        channel.pipeline().addLast(new StreamSession(link, inbox, service.clockNanos()));
        return link;
    }
}
