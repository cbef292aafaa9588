package plaza.engine.internal.transport;

import static java.util.Objects.requireNonNull;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server's sockets and event loops. */
public final class Listener implements AutoCloseable {
    /** The kernel cuts this to its own limit. */
    private static final int BACKLOG = 65_535;
    /** A port that is free for TCP is nearly always free for UDP too. */
    private static final int FREE_PORT_TRIES = 10;
    /** Requests that wait for a route. One more pushes out the oldest, whose socket then runs into its deadline. */
    private static final int MAX_WAITING_REQUESTS = 256;

    private final Consumer<String> warnings;
    private final EventLoopGroup loops;
    private final Map<EventExecutor, Outbox> outboxByLoop = new HashMap<>();
    private final List<Outbox> outboxes = new ArrayList<>();
    private final ChannelGroup streams = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
    private final ExecutorService routeRunner = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING_REQUESTS),
            new DefaultThreadFactory("plaza-http", true),
            new ThreadPoolExecutor.DiscardOldestPolicy());
    private @Nullable Channel acceptingChannel;

    public Listener(int loopCount, Consumer<String> warnings) {
        this.warnings = warnings;
        loops = SocketApi.USUAL.newLoops(loopCount, "plaza-io");
        for (EventExecutor loop : loops) {
            Outbox outbox = new Outbox((EventLoop) loop);
            outboxByLoop.put(loop, outbox);
            outboxes.add(outbox);
        }
    }

    /** Starts listening for TCP and, unless only TLS is taken, UDP. Gives the address, whose port is chosen here if it was 0. */
    public InetSocketAddress bind(InetSocketAddress address, Service service) throws IOException {
        for (int tries = 1; ; tries++) {
            Channel tcp = bound(bindTcp(address, service));
            InetSocketAddress actual =
                    new InetSocketAddress(address.getAddress(), ((InetSocketAddress) tcp.localAddress()).getPort());
            try {
                if (!service.access().isTlsOnly()) {
                    EventLoop loop = loops.next();
                    new UdpEndpoint(loop, service, outboxOf(loop)).bind(actual);
                }
                acceptingChannel = tcp;
                return actual;
            } catch (IOException e) {
                tcp.close().awaitUninterruptibly();
                if (address.getPort() != 0 || tries == FREE_PORT_TRIES) {
                    throw e;
                }
            }
        }
    }

    /** Wakes each loop that has messages to write. */
    public void flush() {
        for (int i = 0; i < outboxes.size(); i++) {
            outboxes.get(i).flush();
        }
    }

    /** Takes no more connections. */
    public void stopAccepting() {
        if (acceptingChannel != null) {
            acceptingChannel.close().awaitUninterruptibly();
        }
    }

    /** Gives clients a moment to read their closes, then ends everything. */
    @Override
    public void close() {
        streams.newCloseFuture().awaitUninterruptibly(1500);
        loops.shutdownGracefully(50, 1000, TimeUnit.MILLISECONDS).awaitUninterruptibly();
        routeRunner.shutdownNow();
    }

    private ChannelFuture bindTcp(InetSocketAddress address, Service service) {
        DescriptorLimiter doorway = new DescriptorLimiter(warnings);
        return new ServerBootstrap()
                .group(loops)
                .channelFactory(SocketApi.USUAL.listeners())
                .option(ChannelOption.SO_BACKLOG, BACKLOG)
                .handler(doorway)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        streams.add(channel);
                        channel.pipeline()
                                .addLast(new ProtocolSniffer(
                                        new StreamHandshake(channel, service, outboxOf(channel.eventLoop()), doorway),
                                        routeRunner));
                    }
                })
                .bind(address);
    }

    private Outbox outboxOf(EventLoop loop) {
        return requireNonNull(outboxByLoop.get(loop));
    }

    private static Channel bound(ChannelFuture binding) throws IOException {
        if (!binding.awaitUninterruptibly().isSuccess()) {
            throw new IOException(Sockets.reasonFor(binding.cause()) + " (TCP)", binding.cause());
        }
        return binding.channel();
    }
}
