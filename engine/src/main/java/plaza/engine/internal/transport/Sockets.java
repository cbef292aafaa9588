package plaza.engine.internal.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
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
import io.netty.channel.socket.DuplexChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;

/** Native epoll where there is one, and NIO elsewhere. {@code -Dio.netty.transport.noNative=true} chooses NIO. */
public final class Sockets {
    private static final boolean HAS_EPOLL = Epoll.isAvailable();

    private Sockets() {}

    public static String kind() {
        return HAS_EPOLL ? "epoll" : "nio";
    }

    public static EventLoopGroup newLoops(int count, String name) {
        IoHandlerFactory io = HAS_EPOLL ? EpollIoHandler.newFactory() : NioIoHandler.newFactory();
        return new MultiThreadIoEventLoopGroup(count, new DefaultThreadFactory(name, true), io);
    }

    public static Class<? extends Channel> stream() {
        return HAS_EPOLL ? EpollSocketChannel.class : NioSocketChannel.class;
    }

    public static Class<? extends Channel> datagram() {
        return HAS_EPOLL ? EpollDatagramChannel.class : NioDatagramChannel.class;
    }

    /** Why something failed on a socket, without the name of the native call. */
    public static String reasonFor(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String message = root.getMessage();
        return message == null
                ? root.getClass().getSimpleName()
                : message.replaceFirst("^\\w+\\(\\.\\.\\) failed[^:]*: ", "");
    }

    /** Netty hands a lack of memory to a channel like any failure, where it would pass for the peer's. */
    public static void escalateIfFatal(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            Thread thread = Thread.currentThread();
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        }
    }

    /**
     * Tells the peer that nothing more will come, and goes on reading until it closes. Closing on bytes that are unread
     * would reset the connection, and the peer could lose the last that it was sent.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // It fails only on a channel that has ended.
    static void endOutput(Channel channel) {
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        ChannelFuture flushed = tls == null ? channel.newSucceededFuture() : tls.closeOutbound();
        flushed.addListener(done -> ((DuplexChannel) channel).shutdownOutput());
    }

    static Channel newDatagram() {
        return HAS_EPOLL ? new EpollDatagramChannel() : new NioDatagramChannel();
    }

    public static Class<? extends ServerChannel> listener() {
        return HAS_EPOLL ? EpollServerSocketChannel.class : NioServerSocketChannel.class;
    }
}
