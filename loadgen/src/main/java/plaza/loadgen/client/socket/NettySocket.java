package plaza.loadgen.client.socket;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufHolder;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.TooLongHttpContentException;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.util.ReferenceCountUtil;
import java.net.BindException;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.transport.ReadBuffer;
import plaza.engine.internal.transport.Sockets;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.client.link.Dialer;

/** A client's socket. As it stands it carries datagrams; the streams add their framing. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of the channel.
class NettySocket extends ChannelInboundHandlerAdapter implements Dialer.Socket {
    /** Linux's EADDRNOTAVAIL, EADDRINUSE and, for UDP, EAGAIN. Their texts change with the locale. */
    private static final Pattern NO_LOCAL_PORT = Pattern.compile("error\\(-(99|98|11)\\)");

    /** Beyond the kernel's own buffer. A server that leaves this much unread has stopped reading. */
    private static final int MAX_UNSENT_BYTES = 1 << 20;

    private final Dialer.Events events;
    private final LongSupplier clockNanos;
    private @Nullable Channel channel;
    private boolean hasConnected;
    private boolean isClosed;

    NettySocket(Dialer.Events events, LongSupplier clockNanos) {
        this.events = events;
        this.clockNanos = clockNanos;
    }

    /** Adds the handlers that go before this one. */
    void prepare(ChannelPipeline pipeline) {}

    /** The longest message that may be sent, if that is more than a small part of what may wait unsent. */
    int maxMessageBytes() {
        return 0;
    }

    /** Whether the framing still allows a message. */
    boolean isSending() {
        return true;
    }

    /** Gives what to write for a message. */
    Object wrap(ByteBufAllocator allocator, byte[] bytes, int offset, int length) {
        return allocator.directBuffer(length).writeBytes(bytes, offset, length);
    }

    /** The close that answers a message over the limit. */
    Close tooLarge() {
        return new Close(Close.TOO_LARGE, "the server began a message that is longer than any of plaza's");
    }

    /** Takes what the handlers before this one have read. */
    void unwrap(ChannelHandlerContext context, Object message) {
        deliver(message instanceof ByteBufHolder holder ? holder.content() : (ByteBuf) message);
    }

    final void connecting(ChannelFuture connection, EventLoop loop) {
        channel = connection.channel();
        int limit = MAX_UNSENT_BYTES + maxMessageBytes();
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(limit, limit));
        connection.addListener(result -> {
            hasConnected = result.isSuccess();
            if (!hasConnected) {
                loop.execute(() -> end(whyNotConnected(result.cause())));
            }
        });
    }

    final boolean hasConnected() {
        return hasConnected;
    }

    @Override
    public final void accept(byte[] bytes, int offset, int length) {
        if (channel != null && channel.isActive() && isSending()) {
            channel.writeAndFlush(wrap(channel.alloc(), bytes, offset, length), channel.voidPromise());
        }
    }

    @Override
    public final void setReading(boolean isReading) {
        if (channel != null && channel.isActive()) {
            channel.config().setAutoRead(isReading);
        }
    }

    @Override
    public final void close() {
        isClosed = true;
        if (channel != null && channel.isRegistered()) {
            channel.close();
        }
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        opened(context);
    }

    @Override
    public final void channelRead(ChannelHandlerContext context, Object message) {
        try {
            unwrap(context, message);
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    @Override
    public final void channelWritabilityChanged(ChannelHandlerContext context) {
        context.executor().execute(() -> {
            if (!context.channel().isWritable()) {
                end("the server has stopped reading");
            }
        });
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) {
        end("the connection was lost");
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Sockets.escalateIfFatal(cause);
        if (cause instanceof TooLongHttpContentException) {
            // Its own text has the answer's headers, which may hold secrets.
            end("it answered the WebSocket upgrade with a page that is too long to read");
            return;
        }
        if (cause instanceof TooLongFrameException || cause instanceof CorruptedFrameException) {
            onBadFraming(cause);
        }
        // A failed write reports itself from inside the client's own call.
        context.executor().execute(() -> end(Sockets.reasonFor(cause)));
    }

    final void opened(ChannelHandlerContext context) {
        // On loopback a connect can finish inside the call that began it.
        context.executor().execute(this::openNow);
    }

    final void openNow() {
        if (!isClosed) {
            events.onOpen(clockNanos.getAsLong());
        }
    }

    final void deliver(ByteBuf message) {
        deliver(ReadBuffer.copyOf(message), message.readableBytes());
    }

    final void deliver(byte[] message, int length) {
        if (!isClosed) {
            events.onData(message, 0, length, clockNanos.getAsLong());
        }
    }

    /** Ends the session as a close from the server would. */
    final void deliver(Close close) {
        byte[] message = close.toBytes();
        deliver(message, message.length);
    }

    /** Unlike a lost connection, this is no reason to come back. */
    private void onBadFraming(Throwable cause) {
        boolean isTooLarge = cause instanceof TooLongFrameException
                || (cause instanceof CorruptedWebSocketFrameException corrupt
                        && corrupt.closeStatus().code() == Close.TOO_LARGE);
        deliver(
                isTooLarge
                        ? tooLarge()
                        : new Close(Close.PROTOCOL_ERROR, "the server's framing is broken: " + cause.getMessage()));
    }

    final void end(String reason) {
        if (!isClosed) {
            close();
            events.onEnd(reason, clockNanos.getAsLong());
        }
    }

    static String whyNotConnected(Throwable failure) {
        return isForWantOfPort(failure) ? "no local port is free" : Sockets.reasonFor(failure);
    }

    static boolean isForWantOfPort(Throwable failure) {
        return failure instanceof BindException
                || NO_LOCAL_PORT.matcher(String.valueOf(failure.getMessage())).find();
    }
}
