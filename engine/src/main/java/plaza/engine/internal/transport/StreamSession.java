package plaza.engine.internal.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.function.LongSupplier;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Probe;

/** Passes what a WebSocket or TCP client sends to its inbox. */
final class StreamSession extends SimpleChannelInboundHandler<Object> {
    private final StreamLink link;
    private final Inbox inbox;
    private final LongSupplier clockNanos;

    StreamSession(StreamLink link, Inbox inbox, LongSupplier clockNanos) {
        this.link = link;
        this.inbox = inbox;
        this.clockNanos = clockNanos;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object message) {
        if (message instanceof BinaryWebSocketFrame frame) {
            deliver(frame.content());
        } else if (message instanceof ByteBuf bytes) {
            deliver(bytes);
            if (bytes.isReadable() && bytes.getByte(bytes.readerIndex()) == MessageType.CLOSE) {
                link.onCloseRead();
            }
        } else if (message instanceof PongWebSocketFrame pong) {
            deliver(Probe.reply(
                    pong.content().readableBytes() == Long.BYTES
                            ? pong.content().readLongLE()
                            : 0));
        } else if (message instanceof PingWebSocketFrame ping) {
            answer(ping.content());
        } else if (message instanceof CloseWebSocketFrame close) {
            deliver(new Close(close.statusCode() < 0 ? Close.NORMAL : close.statusCode(), "").toBytes());
            link.onCloseRead();
        } else if (message instanceof WebSocketFrame) {
            inbox.end(new Close(Close.PROTOCOL_ERROR, "messages are binary, not text"));
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        inbox.end(new Close(Close.LOST, "the connection was lost"));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Sockets.escalateIfFatal(cause);
        boolean isTooLarge = cause instanceof TooLongFrameException
                || (cause instanceof CorruptedWebSocketFrameException corrupt
                        && corrupt.closeStatus().code() == Close.TOO_LARGE);
        if (isTooLarge) {
            inbox.end(
                    new Close(Close.TOO_LARGE, "a message is over the limit of " + inbox.maxMessageBytes() + " bytes"));
        } else if (cause instanceof CorruptedWebSocketFrameException corrupt
                && corrupt.closeStatus().code() == Close.BAD_PAYLOAD) {
            inbox.end(new Close(Close.BAD_PAYLOAD, "a text is not UTF-8"));
        } else if (cause instanceof DecoderException) {
            inbox.end(new Close(Close.PROTOCOL_ERROR, "the framing is broken"));
        } else {
            channelInactive(context);
        }
    }

    /** Answers the client's own WebSocket ping, which counts against its rate like any other message. */
    private void answer(ByteBuf payload) {
        deliver(Probe.reply(0));
        if (!link.isBackedUp()) {
            link.send(OutboundMessage.of(new ByteWriter()
                    .u8(MessageType.PROBE_REPLY)
                    .raw(ReadBuffer.copyOf(payload), 0, payload.readableBytes())
                    .toArray()));
        }
    }

    private void deliver(ByteBuf message) {
        inbox.onMessage(ReadBuffer.copyOf(message), 0, message.readableBytes(), clockNanos.getAsLong());
    }

    private void deliver(byte[] message) {
        inbox.onMessage(message, 0, message.length, clockNanos.getAsLong());
    }
}
