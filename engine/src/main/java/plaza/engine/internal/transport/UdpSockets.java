package plaza.engine.internal.transport;

import static java.util.Objects.requireNonNullElse;

import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.EpollChannelOption;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.HashMap;
import java.util.Map;
import plaza.engine.internal.wire.Datagrams;

/**
 * A server's UDP sockets, all on one event loop.
 *
 * <p>A client takes replies only from the address that it called, but a socket on the wildcard address sends from
 * whichever the kernel likes, and Java cannot choose for each datagram. So each of the machine's addresses gets a socket
 * of its own. With epoll, an IPv4 datagram says which address it came to; other addresses come from the interfaces.
 */
@SuppressWarnings("FutureReturnValueIgnored") // On their own loop, these calls have ended when they return.
final class UdpSockets {

    private static final int BUFFER_BYTES = 8 << 20;
    /** Each takes a file descriptor. Any further address is answered from the wildcard socket. */
    private static final int MAX_ADDRESSES = 256;

    private static final long SCAN_GAP_NANOS = 1_000_000_000;

    private final EventLoop loop;
    private final ChannelHandler reader;
    private final Channel primary;
    private final Map<InetAddress, Channel> socketByAddress = new HashMap<>();
    private boolean isWildcard;
    private boolean learnsIpv4;
    private long scanDueNanos;

    /** Every socket passes what it reads to the one reader. */
    UdpSockets(EventLoop loop, ChannelHandler reader) {
        this.loop = loop;
        this.reader = reader;
        primary = newSocket();
    }

    /** Starts to listen. Unlike the other methods, it is called from outside the loop. */
    void bind(InetSocketAddress address) throws IOException {
        isWildcard = address.getAddress().isAnyLocalAddress();
        learnsIpv4 = isWildcard && primary.config().setOption(EpollChannelOption.IP_RECVORIGDSTADDR, true);
        loop.register(primary).awaitUninterruptibly();
        ChannelFuture binding = primary.bind(address).awaitUninterruptibly();
        if (!binding.isSuccess()) {
            primary.close();
            throw new IOException(Sockets.reasonFor(binding.cause()) + " (UDP)", binding.cause());
        }
        if (isWildcard) {
            loop.submit(this::scanInterfaces).awaitUninterruptibly();
        }
    }

    /** The socket from which to answer a datagram that came to this socket and address. */
    Channel replyingFor(Channel receiver, InetAddress called, long nowNanos) {
        if (!isWildcard || !receiver.equals(primary)) {
            return receiver;
        }
        if (!called.isAnyLocalAddress()) {
            return socketOn(called);
        }
        // The machine may have gained an address. A client repeats its knock, which then finds that one's socket.
        if (nowNanos >= scanDueNanos) {
            scanDueNanos = nowNanos + SCAN_GAP_NANOS;
            scanInterfaces();
        }
        return primary;
    }

    private void scanInterfaces() {
        boolean takesIpv6 = local().getAddress() instanceof Inet6Address;
        try {
            NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(address -> address instanceof Inet4Address ? !learnsIpv4 : takesIpv6)
                    .forEach(this::socketOn);
        } catch (SocketException noInterfaces) {
            // The wildcard socket still serves.
        }
    }

    private Channel socketOn(InetAddress address) {
        Channel known = socketByAddress.get(address);
        if (known != null || socketByAddress.size() == MAX_ADDRESSES) {
            return requireNonNullElse(known, primary);
        }
        Channel socket = newSocket();
        loop.register(socket);
        // The port is shared only for this moment, so that no other program can bind it too.
        sharePortWith(socket, true);
        boolean isBound =
                socket.bind(new InetSocketAddress(address, local().getPort())).isSuccess();
        sharePortWith(socket, false);
        if (!isBound) {
            socket.close();
            return primary;
        }
        socketByAddress.put(address, socket);
        return socket;
    }

    private void sharePortWith(Channel socket, boolean isShared) {
        primary.config().setOption(ChannelOption.SO_REUSEADDR, isShared);
        socket.config().setOption(ChannelOption.SO_REUSEADDR, isShared);
    }

    private InetSocketAddress local() {
        return (InetSocketAddress) primary.localAddress();
    }

    private Channel newSocket() {
        Channel socket = SocketApi.USUAL.datagrams().newChannel();
        try {
            socket.config().setOption(ChannelOption.SO_RCVBUF, BUFFER_BYTES);
            socket.config().setOption(ChannelOption.SO_SNDBUF, BUFFER_BYTES);
        } catch (ChannelException overTheLimit) {
            // Linux cuts a size to its limit, but the BSDs refuse it and keep their default.
        }
        socket.config()
                .setWriteBufferWaterMark(new WriteBufferWaterMark(BUFFER_BYTES / 2, BUFFER_BYTES))
                .setRecvByteBufAllocator(
                        new FixedRecvByteBufAllocator(2 * Datagrams.MAX_BYTES).maxMessagesPerRead(256));
        socket.pipeline().addLast(reader);
        return socket;
    }
}
