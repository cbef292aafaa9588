package plaza.engine.internal.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Joins the UDP sockets to a {@link DatagramServer}. */
@SuppressWarnings("FutureReturnValueIgnored") // A datagram that cannot be written is lost, like any other.
@ChannelHandler.Sharable
final class UdpEndpoint extends SimpleChannelInboundHandler<DatagramPacket> {
    /** Datagrams go to the kernel in batches of this many, each in one system call on epoll. */
    private static final int BATCH = 32;

    /** A client's address, and the socket that it called. */
    private record Peer(InetSocketAddress address, Channel socket) {
        @Override
        public String toString() {
            return address + " at " + socket.localAddress();
        }
    }

    private final UdpSockets sockets;
    private final LongSupplier clockNanos;
    private final DatagramServer<Peer> server;
    private final List<Channel> unflushedSockets = new ArrayList<>();
    private int unflushed;

    UdpEndpoint(EventLoop loop, Service service, Outbox outbox) {
        clockNanos = service.clockNanos();
        server = new DatagramServer<>(
                link -> service.acceptor().accept(outbox.across(link)), this::send, clockNanos, new SecureRandom());
        sockets = new UdpSockets(loop, this);
        outbox.afterDrain(this::flush);
    }

    void bind(InetSocketAddress address) throws IOException {
        sockets.bind(address);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        Channel socket =
                sockets.replyingFor(context.channel(), packet.recipient().getAddress(), clockNanos.getAsLong());
        server.onDatagram(
                new Peer(packet.sender(), socket),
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

    private void send(Peer to, byte[] bytes, int offset, int length) {
        Channel socket = to.socket();
        if (socket.isWritable()) {
            socket.write(
                    new DatagramPacket(
                            socket.alloc().directBuffer(length).writeBytes(bytes, offset, length), to.address()),
                    socket.voidPromise());
        }
        if (!unflushedSockets.contains(socket)) {
            unflushedSockets.add(socket);
        }
        if (++unflushed == BATCH) {
            flush();
        }
    }

    private void flush() {
        unflushed = 0;
        unflushedSockets.forEach(Channel::flush);
        unflushedSockets.clear();
    }
}
