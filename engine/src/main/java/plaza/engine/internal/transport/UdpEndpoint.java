package plaza.engine.internal.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;

/** Joins the UDP socket to a {@link DatagramServer}. */
@SuppressWarnings("FutureReturnValueIgnored") // A datagram that cannot be written is lost, like any other.
final class UdpEndpoint extends SimpleChannelInboundHandler<DatagramPacket> {
    /** Datagrams go to the kernel in batches of this many, each in one system call on epoll. */
    private static final int BATCH = 32;

    private final Channel channel;
    private final DatagramServer<InetSocketAddress> server;
    private int unflushed;

    UdpEndpoint(Channel channel, Service service, Outbox outbox) {
        this.channel = channel;
        server = new DatagramServer<>(
                link -> service.acceptor().accept(outbox.across(link)),
                this::send,
                service.clockNanos(),
                new SecureRandom());
        outbox.afterDrain(this::flush);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        server.onDatagram(
                packet.sender(),
                ReadBuffer.copyOf(packet.content()),
                packet.content().readableBytes());
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        flush();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // One address that cannot be reached must not cost the others their socket.
        if (!(cause instanceof IOException)) {
            context.fireExceptionCaught(cause);
        }
    }

    private void send(InetSocketAddress to, byte[] bytes, int offset, int length) {
        if (channel.isWritable()) {
            channel.write(
                    new DatagramPacket(channel.alloc().directBuffer(length).writeBytes(bytes, offset, length), to),
                    channel.voidPromise());
        }
        if (++unflushed == BATCH) {
            flush();
        }
    }

    private void flush() {
        if (unflushed > 0) {
            unflushed = 0;
            channel.flush();
        }
    }
}
