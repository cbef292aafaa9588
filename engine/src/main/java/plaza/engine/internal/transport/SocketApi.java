package plaza.engine.internal.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;

/**
 * One of the system's interfaces to sockets. Its channels work only on its own loops.
 *
 * @param name as statistics and reports give it
 */
public record SocketApi(
        String name,
        IoHandlerFactory io,
        ChannelFactory<Channel> streams,
        ChannelFactory<Channel> datagrams,
        ChannelFactory<ServerChannel> listeners) {
    /** Native epoll where there is one, and NIO elsewhere. {@code -Dio.netty.transport.noNative=true} chooses NIO. */
    public static final SocketApi USUAL = Epoll.isAvailable() ? epoll() : nio();

    /** Throws where there is none. */
    public static SocketApi epoll() {
        return new SocketApi(
                "epoll",
                EpollIoHandler.newFactory(),
                EpollSocketChannel::new,
                EpollDatagramChannel::new,
                EpollServerSocketChannel::new);
    }

    public static SocketApi nio() {
        return new SocketApi(
                "nio",
                NioIoHandler.newFactory(),
                NioSocketChannel::new,
                NioDatagramChannel::new,
                NioServerSocketChannel::new);
    }

    public EventLoopGroup newLoops(int count, String threadName) {
        return new MultiThreadIoEventLoopGroup(count, new DefaultThreadFactory(threadName, true), io);
    }
}
