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
import java.util.function.IntUnaryOperator;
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

/** Opens real sockets to one URL, on one event loop. */
public final class NettyDialer implements Dialer {
    /** The reason that a socket ends with when this machine has no port for it. */
    public static final String OUT_OF_PORTS = "no local port is free";

    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    /** Time for one lost SYN, after which a host's next address is the better hope. */
    private static final int FAILOVER_TIMEOUT_MILLIS = 2500;

    /** Room for the largest frame that a client is likely to be sent in one burst. The kernel cuts it to its own limit. */
    private static final int UDP_BUFFER_BYTES = 1 << 20;

    private final Target target;
    private final List<Destination> destinations;
    private final IntUnaryOperator turns;
    private final Trust trust;
    private final EventLoop loop;
    private final LongSupplier clockNanos;
    private final Bootstrap bootstrap;
    private final Map<Integer, AddressChoice> addressesByClient = new HashMap<>();
    private final Map<Integer, Supplier<SSLEngine>> tlsByClient = new HashMap<>();
    private final Map<Destination, Integer> dialsByDestination = new HashMap<>();

    /** Takes the host's addresses already resolved, since a look-up would block the loop, and each client's turn at them. */
    public NettyDialer(
            Target target,
            List<Destination> destinations,
            IntUnaryOperator turns,
            Trust trust,
            EventLoop loop,
            LongSupplier clockNanos) {
        this.target = target;
        this.destinations = destinations;
        this.turns = turns;
        this.trust = trust;
        this.loop = loop;
        this.clockNanos = clockNanos;
        bootstrap = new Bootstrap().group(loop).disableResolver();
        if (target.transport().isReliable()) {
            bootstrap
                    .channel(Sockets.stream())
                    .option(ChannelOption.TCP_NODELAY, true)
                    .option(
                            ChannelOption.CONNECT_TIMEOUT_MILLIS,
                            destinations.size() == 1 ? CONNECT_TIMEOUT_MILLIS : FAILOVER_TIMEOUT_MILLIS);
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
        if (destinations.size() == 1) {
            return connect(client, request, destinations.get(0), events);
        }
        return new FailoverSocket(
                addressesByClient.computeIfAbsent(client, id -> new AddressChoice(destinations, turns.applyAsInt(id))),
                target.transport(),
                (destination, attempt) -> connect(client, request, destination, attempt),
                events);
    }

    private NettySocket connect(int client, Request request, Destination destination, Events events) {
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
                        .localAddress(nextSource(destination))
                        .connect(destination.address()),
                loop);
        return socket;
    }

    @Override
    public void forget(int client) {
        tlsByClient.remove(client);
        addressesByClient.remove(client);
    }

    private void secure(int client, ChannelPipeline pipeline) {
        SSLEngine engine = tlsByClient
                .computeIfAbsent(client, id -> trust.newClient(target.host()))
                .get();
        pipeline.addLast(new SslHandler(engine), new ServerNameCheck(trust, target.host()));
    }

    private @Nullable InetSocketAddress nextSource(Destination destination) {
        List<InetAddress> sources = destination.sources();
        if (sources.isEmpty()) {
            return null;
        }
        int dials = dialsByDestination.merge(destination, 1, Integer::sum);
        return new InetSocketAddress(sources.get(dials % sources.size()), 0);
    }
}
