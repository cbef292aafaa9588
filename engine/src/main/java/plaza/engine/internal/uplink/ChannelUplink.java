package plaza.engine.internal.uplink;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.transport.SocketApi;
import plaza.engine.internal.transport.Sockets;
import plaza.engine.internal.wire.Close;

/** plaza's messages on plain TCP or on UDP. Its one thread does all the work, so a slow look-up delays nobody else. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of the channel.
final class ChannelUplink extends SocketUplink {
    private static final int CONNECT_TIMEOUT_MILLIS = 5000;
    /** Room for the first frame of a view, which comes in one burst. The kernel cuts it to its own limit. */
    private static final int UDP_BUFFER_BYTES = 1 << 20;

    private final Target target;
    private final EventLoopGroup loop = SocketApi.USUAL.newLoops(1, "plaza-client");

    // Only the loop touches these.
    private @Nullable Channel channel;
    /** The connections on which nothing was heard. Each moves the client on to the host's next address. */
    private int failures;

    ChannelUplink(Target target) {
        this.target = target;
    }

    @Override
    void open(ArrivalQueue queue) {
        loop.execute(() -> dial(queue));
    }

    @Override
    public void send(byte[] bytes, int length) {
        byte[] message = Arrays.copyOf(bytes, length);
        loop.execute(() -> {
            if (channel != null) {
                channel.writeAndFlush(message);
            }
        });
    }

    @Override
    void hangUp() {
        loop.execute(() -> {
            if (channel != null) {
                channel.close();
                channel = null;
            }
        });
    }

    @Override
    public boolean isReliable() {
        return target.transport().isReliable();
    }

    @Override
    public void close() {
        disconnect();
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }

    private void dial(ArrivalQueue queue) {
        InetAddress[] addresses;
        try {
            addresses = InetAddress.getAllByName(target.host());
        } catch (UnknownHostException e) {
            queue.ended(Close.LOST, "there is no address for " + target.host());
            return;
        }
        ChannelFuture connection = bootstrap(queue).connect(addresses[failures % addresses.length], target.port());
        connection.addListener(result -> {
            if (!result.isSuccess()) {
                queue.ended(Close.LOST, Sockets.reasonFor(result.cause()));
            }
        });
        channel = connection.channel();
        channel.closeFuture().addListener(closed -> failures += queue.hasReceived() ? 0 : 1);
    }

    private Bootstrap bootstrap(ArrivalQueue queue) {
        Bootstrap bootstrap = new Bootstrap().group(loop).disableResolver();
        return isReliable()
                ? bootstrap
                        .channelFactory(SocketApi.USUAL.streams())
                        .option(ChannelOption.TCP_NODELAY, true)
                        .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS)
                        .handler(new MessageHandler.Tcp(queue))
                : bootstrap
                        .channelFactory(SocketApi.USUAL.datagrams())
                        .option(ChannelOption.SO_RCVBUF, UDP_BUFFER_BYTES)
                        .handler(new MessageHandler.Udp(queue));
    }
}
