package plaza.loadgen.client.socket;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.transport.Sockets;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.spec.endpoint.Request;
import plaza.loadgen.spec.endpoint.Target;
import plaza.loadgen.spec.endpoint.Transport;
import plaza.loadgen.spec.endpoint.Trust;

/** Opens real sockets to one server, on one event loop. */
public final class NettyDialer implements Dialer {
    /** The reason that a socket ends with when this machine has no port for it. */
    public static final String OUT_OF_PORTS = "no local port is free";

    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    /** Room for the largest frame that a client is likely to be sent in one burst. The kernel cuts it to its own limit. */
    private static final int UDP_BUFFER_BYTES = 1 << 20;

    private final Target target;
    private final InetSocketAddress address;
    private final Trust trust;
    private final EventLoop loop;
    private final LongSupplier clockNanos;
    private final Bootstrap bootstrap;
    private final List<InetAddress> sources;
    private final Map<Integer, Supplier<SSLEngine>> tlsByClient = new HashMap<>();
    private int nextSource;

    /** Takes the address already resolved, since a look-up would block the loop. It connects from each source in turn. */
    public NettyDialer(
            Target target,
            InetSocketAddress address,
            List<InetAddress> sources,
            Trust trust,
            EventLoop loop,
            LongSupplier clockNanos) {
        this.sources = sources;
        this.target = target;
        this.address = address;
        this.trust = trust;
        this.loop = loop;
        this.clockNanos = clockNanos;
        bootstrap = new Bootstrap().group(loop).disableResolver();
        if (target.transport().isReliable()) {
            bootstrap
                    .channel(Sockets.stream())
                    .option(ChannelOption.TCP_NODELAY, true)
                    .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS);
        } else {
            bootstrap.channel(Sockets.datagram()).option(ChannelOption.SO_RCVBUF, UDP_BUFFER_BYTES);
        }
    }

    @Override
    public Transport transport() {
        return target.transport();
    }

    @Override
    public Request request() {
        return target.request();
    }

    @Override
    public Socket dial(int client, Request request, Events events) {
        NettySocket socket = switch (target.transport()) {
            case WS, WSS -> new WebSocket(new UpgradeHandshaker(target, request), events, clockNanos);
            case TCP -> new TcpSocket(events, clockNanos);
            case UDP -> new NettySocket(events, clockNanos);
        };
        ChannelHandler initializer = new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                if (target.transport() == Transport.WSS) {
                    secure(client, channel.pipeline());
                }
                socket.prepare(channel.pipeline());
                channel.pipeline().addLast(socket);
            }
        };
        socket.connecting(
                bootstrap
                        .clone()
                        .handler(initializer)
                        .localAddress(nextSource())
                        .connect(address),
                loop);
        return socket;
    }

    @Override
    public void forget(int client) {
        tlsByClient.remove(client);
    }

    private void secure(int client, ChannelPipeline pipeline) {
        SSLEngine engine = tlsByClient
                .computeIfAbsent(client, id -> trust.newClient(target.host()))
                .get();
        pipeline.addLast(new SslHandler(engine), new ServerNameCheck(trust, target.host()));
    }

    private @Nullable InetSocketAddress nextSource() {
        if (sources.isEmpty()) {
            return null;
        }
        nextSource = (nextSource + 1) % sources.size();
        return new InetSocketAddress(sources.get(nextSource), 0);
    }
}
