package plaza.loadgen.client.socket;

import static java.util.Objects.requireNonNull;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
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
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.internal.transport.SocketApi;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.client.link.HttpCall;
import plaza.loadgen.spec.endpoint.RequestTemplate;
import plaza.loadgen.spec.endpoint.WebSocketOptions;

/** Opens real sockets to one URL, on one event loop. */
public final class NettyDialer implements Dialer {

    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    /** Time for one lost SYN, after which a host's next address is the better hope. */
    private static final int FAILOVER_TIMEOUT_MILLIS = 2500;

    /** Room for the largest frame that a client is likely to be sent in one burst. The kernel cuts it to its own limit. */
    private static final int UDP_BUFFER_BYTES = 1 << 20;

    private final Target target;
    private final List<Destination> destinations;
    private final IntUnaryOperator turns;
    private final Trust trust;
    private final @Nullable WebSocketOptions messages;
    private final EventLoop loop;
    private final LongSupplier clockNanos;
    private final Bootstrap streams;
    private final Bootstrap datagrams;
    private final Map<Integer, AddressChoice> addressesByClient = new HashMap<>();
    private final Map<Integer, Supplier<SSLEngine>> tlsByClient = new HashMap<>();
    private final Map<Destination, Integer> dialsByDestination = new HashMap<>();
    private final Map<String, CompletableFuture<Destination>> destinationByHost = new HashMap<>();
    private volatile boolean hasLackedPort;

    /**
     * Takes the host's addresses already resolved, since a look-up would block the loop, and each client's turn at them.
     *
     * @param messages null for plaza's own protocol
     */
    public NettyDialer(
            Target target,
            List<Destination> destinations,
            IntUnaryOperator turns,
            Trust trust,
            @Nullable WebSocketOptions messages,
            SocketApi sockets,
            EventLoop loop,
            LongSupplier clockNanos) {
        this.target = target;
        this.destinations = destinations;
        this.turns = turns;
        this.trust = trust;
        this.messages = messages;
        this.loop = loop;
        this.clockNanos = clockNanos;
        Bootstrap bootstrap = new Bootstrap().group(loop).disableResolver();
        streams = bootstrap
                .clone()
                .channelFactory(sockets.streams())
                .option(ChannelOption.TCP_NODELAY, true)
                .option(
                        ChannelOption.CONNECT_TIMEOUT_MILLIS,
                        destinations.size() == 1 ? CONNECT_TIMEOUT_MILLIS : FAILOVER_TIMEOUT_MILLIS);
        datagrams = bootstrap.channelFactory(sockets.datagrams()).option(ChannelOption.SO_RCVBUF, UDP_BUFFER_BYTES);
    }

    /** Whether a connection has failed because this machine had no port for it. Any thread may ask. */
    public boolean hasLackedPort() {
        return hasLackedPort;
    }

    @Override
    public Transport transport() {
        return target.transport();
    }

    @Override
    public RequestTemplate request() {
        return new RequestTemplate(target);
    }

    @Override
    public Socket dial(int client, Request request, Events events) {
        if (destinations.size() == 1) {
            return connect(client, request, destinations.get(0), events);
        }
        return new FailoverSocket(
                addressesOf(client),
                target.transport(),
                (destination, attempt) -> connect(client, request, destination, attempt),
                events);
    }

    private NettySocket connect(int client, Request request, Destination destination, Events events) {
        NettySocket socket = switch (target.transport()) {
            case WS, WSS ->
                messages == null
                        ? new PlazaWebSocket(target, request, events, clockNanos)
                        : new MessageWebSocket(target, request, messages, events, clockNanos);
            case TCP -> new TcpSocket(events, clockNanos);
            case UDP -> new NettySocket(events, clockNanos);
        };
        socket.connecting(
                connect(client, target, destination, pipeline -> {
                    socket.prepare(pipeline);
                    pipeline.addLast(socket);
                }),
                loop);
        return socket;
    }

    @Override
    public void forget(int client) {
        tlsByClient.remove(client);
        addressesByClient.remove(client);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The exchange hears of a failed look-up.
    public Runnable call(int client, Request usual, HttpCall call, HttpCall.Listener listener) {
        Target called = target.asking(usual).resolve(call.url()).with(call.headers());
        HttpExchange exchange = new HttpExchange(called, call, listener, loop, clockNanos);
        destinationOf(client, called.host())
                .whenCompleteAsync(
                        (host, failure) -> {
                            if (failure != null) {
                                exchange.fail("there is no address for " + called.host());
                            } else if (!exchange.isOver()) {
                                InetSocketAddress address =
                                        new InetSocketAddress(host.address().getAddress(), called.port());
                                exchange.connecting(connect(
                                        client, called, new Destination(address, host.sources()), exchange::prepare));
                            }
                        },
                        loop);
        return exchange::close;
    }

    private AddressChoice addressesOf(int client) {
        return addressesByClient.computeIfAbsent(client, id -> new AddressChoice(destinations, turns.applyAsInt(id)));
    }

    /** A client calls the address that it connects to. Another host is looked up once, and off the loop. */
    private CompletableFuture<Destination> destinationOf(int client, String host) {
        if (host.equals(target.host())) {
            return CompletableFuture.completedFuture(addressesOf(client).current());
        }
        return destinationByHost.computeIfAbsent(
                host,
                name -> CompletableFuture.supplyAsync(() -> {
                    InetAddress address = requireNonNull(new InetSocketAddress(name, 0).getAddress());
                    return new Destination(new InetSocketAddress(address, 0), List.of());
                }));
    }

    private ChannelFuture connect(int client, Target to, Destination at, Consumer<ChannelPipeline> handlers) {
        ChannelHandler initializer = new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                if (to.transport() == Transport.WSS) {
                    secure(client, to.host(), channel.pipeline());
                }
                handlers.accept(channel.pipeline());
            }
        };
        Bootstrap own =
                (to.transport().isReliable() ? streams : datagrams).clone().handler(initializer);
        return own.localAddress(nextSource(at)).connect(at.address()).addListener(result -> {
            if (!result.isSuccess() && NettySocket.isForWantOfPort(result.cause())) {
                hasLackedPort = true;
            }
        });
    }

    /** A client resumes its TLS sessions with the server, and with no other host. */
    private void secure(int client, String host, ChannelPipeline pipeline) {
        Supplier<SSLEngine> engines = host.equals(target.host())
                ? tlsByClient.computeIfAbsent(client, id -> trust.newClient(host))
                : trust.newClient(host);
        pipeline.addLast(new SslHandler(engines.get()), new ServerNameCheck(trust, host));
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
