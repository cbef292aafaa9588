package plaza.engine.internal.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.unix.UnixChannel;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.wire.MessageType;

/**
 * Writes one stream's messages, on its event loop.
 *
 * <p>Nearly always the socket takes a whole message at once, so on epoll it goes straight there, with nothing
 * allocated. Netty's queue takes over for what the socket refuses, and for as long as anything waits in that queue.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of the channel.
final class StreamLink implements Link {
    /** How long a client has to read its close before the socket is shut on it. */
    private static final int LINGER_MILLIS = 1000;

    private final Channel channel;
    private final InetSocketAddress address;
    private final Framing framing;
    private final LongSupplier clockNanos;
    private final io.netty.channel.unix.@Nullable Socket socket;
    private int queuedWrites;
    private boolean hasSentClose;
    private boolean hasReadClose;

    StreamLink(Channel channel, Framing framing, LongSupplier clockNanos) {
        this.channel = channel;
        address = channel.remoteAddress() instanceof InetSocketAddress remote ? remote : Link.super.address();
        this.framing = framing;
        this.clockNanos = clockNanos;
        boolean isPlain = channel.pipeline().get(SslHandler.class) == null;
        socket = isPlain && channel instanceof UnixChannel unix && unix.fd() instanceof io.netty.channel.unix.Socket raw
                ? raw
                : null;
    }

    @Override
    public boolean isReliable() {
        return true;
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public void send(OutboundMessage message) {
        if (!channel.isActive() || hasSentClose) {
            message.release();
            return;
        }
        message.stamp(clockNanos);
        ByteBuffer bytes = ReadBuffer.direct(Framing.MAX_HEADER_BYTES + message.length());
        framing.write(message.bytes(), message.length(), bytes);
        if (message.type() == MessageType.CLOSE) {
            hasSentClose = true;
            channel.eventLoop()
                    .schedule(() -> channel.pipeline().firstContext().close(), LINGER_MILLIS, TimeUnit.MILLISECONDS);
        }
        if (writeDirectly(bytes.flip())) {
            onWritten(message);
        } else {
            awaitWrite(channel.writeAndFlush(
                            channel.alloc().directBuffer(bytes.remaining()).writeBytes(bytes)))
                    .addListener(done -> onWritten(message));
        }
    }

    /** The client has sent its close, whether first or in answer. */
    void onCloseRead() {
        hasReadClose = true;
        endIfBothHaveClosed();
    }

    /** Keeps later messages behind a write that goes through Netty. */
    ChannelFuture awaitWrite(ChannelFuture write) {
        queuedWrites++;
        return write.addListener(done -> queuedWrites--);
    }

    boolean isBackedUp() {
        return queuedWrites > 0;
    }

    private void onWritten(OutboundMessage message) {
        message.release();
        endIfBothHaveClosed();
    }

    /** A browser reports a WebSocket's close only when the server has ended the stream. */
    private void endIfBothHaveClosed() {
        if (hasSentClose && hasReadClose && queuedWrites == 0) {
            Sockets.endOutput(channel);
        }
    }

    /** Says whether nothing is left to write. */
    private boolean writeDirectly(ByteBuffer bytes) {
        if (socket == null || queuedWrites > 0) {
            return false;
        }
        try {
            bytes.position(socket.send(bytes, 0, bytes.limit()));
            return !bytes.hasRemaining();
        } catch (IOException peerIsGone) {
            channel.close();
            return true;
        }
    }
}
