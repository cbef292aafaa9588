package plaza.loadgen.client.socket;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.List;
import java.util.function.LongSupplier;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Probe;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.spec.endpoint.WebSocketOptions;

/** plaza's messages on a WebSocket. Its pings and closes become messages too, so an impaired link delays them like the rest. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows as the end of the channel.
final class PlazaWebSocket extends WebSocket {
    PlazaWebSocket(Target target, Request request, Dialer.Events events, LongSupplier clockNanos) {
        super(
                new UpgradeHandshaker(target, request, new WebSocketOptions(List.of(), false, Catalog.MAX_FRAME_BYTES)),
                events,
                clockNanos);
    }

    @Override
    Object wrap(ByteBufAllocator allocator, byte[] bytes, int offset, int length) {
        return switch (bytes[offset]) {
            case MessageType.PROBE_REPLY ->
                new PongWebSocketFrame(Unpooled.copiedBuffer(bytes, offset + 1, length - 1));
            case MessageType.CLOSE -> closeFrame(bytes, offset, length);
            default -> new BinaryWebSocketFrame(allocator.directBuffer(length).writeBytes(bytes, offset, length));
        };
    }

    @Override
    void onFrame(ChannelHandlerContext context, WebSocketFrame frame) {
        if (frame instanceof BinaryWebSocketFrame) {
            deliver(frame.content());
        } else if (frame instanceof PingWebSocketFrame && frame.content().readableBytes() == Long.BYTES) {
            byte[] probe = Probe.ask(frame.content().readLongLE());
            deliver(probe, probe.length);
        } else if (frame instanceof PingWebSocketFrame && context.channel().isWritable()) {
            context.writeAndFlush(new PongWebSocketFrame(frame.content().retain()));
        } else if (frame instanceof CloseWebSocketFrame given) {
            Close close = new Close(given.statusCode() < 0 ? Close.LOST : given.statusCode(), given.reasonText());
            sendClose(context, given.retainedDuplicate());
            deliver(close);
        } else if (frame instanceof TextWebSocketFrame) {
            sendClose(context, new CloseWebSocketFrame(Close.PROTOCOL_ERROR, "messages are binary, not text"));
            deliver(new Close(Close.PROTOCOL_ERROR, "the server sent text, so it is not plaza"));
        }
    }
}
