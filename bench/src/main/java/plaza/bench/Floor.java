package plaza.bench;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelOutboundInvoker;
import io.netty.channel.EventLoop;
import io.netty.channel.uring.IoUringChannelOption;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.ResourceLeakDetector;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import plaza.engine.internal.transport.SocketApi;
import plaza.loadgen.client.socket.IoUringSockets;

/**
 * The least that a Netty WebSocket server or client can do, on one loop.
 *
 * <pre>
 * Floor serve epoll|io_uring TICK_HZ FRAME_BYTES
 * Floor connect epoll|io_uring URL SESSIONS
 * Floor check
 * </pre>
 *
 * The first two answer a line on stdin with their counters, and end when stdin does. The last prints why io_uring cannot
 * be used here, or nothing.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in exceptionCaught.
public final class Floor {
    private static final String HOST = "127.0.0.1";
    private static final int INPUT_HZ = 4;
    /** The clients send in this many batches, which wakes the server less often than scattered inputs would. */
    private static final int INPUT_BATCHES = 5;
    /** About the size of plaza's ack, ping and steer together. */
    private static final int INPUT_BYTES = 24;

    private static final int MAX_HANDSHAKE_BYTES = 8192;
    /** The most that any row has. */
    private static final int MOST_SESSIONS = 5000;

    private final SocketApi sockets;
    private final EventLoop loop;
    private final Semaphore handshakes = new Semaphore(64);

    // Touched only on the loop.
    private final List<Channel> open = new ArrayList<>();
    private int batch;
    private long sent;
    private long received;
    /** The sum of the counts that messages begin with, by which k6 tells how many frames its script has seen. */
    private long confirmed;

    private Floor(SocketApi sockets) {
        this.sockets = sockets;
        loop = sockets.newLoops(1, "floor").next();
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        if (args[0].equals("check")) {
            IoUringSockets.obstacle().ifPresent(System.out::println);
            return;
        }
        Floor floor =
                new Floor(args[1].equals(IoUringSockets.NAME) ? IoUringSockets.api(MOST_SESSIONS) : SocketApi.epoll());
        if (args[0].equals("serve")) {
            floor.serve(Integer.parseInt(args[2]), Integer.parseInt(args[3]));
        } else {
            floor.connect(URI.create(args[2]), Integer.parseInt(args[3]));
        }
        while (System.in.read() >= 0) {
            floor.loop.execute(floor::printCounters);
        }
    }

    private void serve(int tickHz, int frameBytes) throws InterruptedException {
        Channel listener = new ServerBootstrap()
                .group(loop)
                .channelFactory(sockets.listeners())
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(
                        IoUringChannelOption.IO_URING_BUFFER_GROUP_ID,
                        sockets.name().equals(IoUringSockets.NAME) ? IoUringSockets.BUFFER_GROUP : null)
                .childHandler(pipeline(HttpServerCodec::new, () -> new WebSocketServerProtocolHandler("/")))
                .bind(HOST, 0)
                .sync()
                .channel();
        System.out.println(
                "listening on ws://" + HOST + ":" + ((InetSocketAddress) listener.localAddress()).getPort() + "/");

        ByteBuf frame = readyMadeFrame(frameBytes);
        repeat(tickHz, () -> {
            for (int i = 0; i < open.size(); i++) {
                Channel channel = open.get(i);
                // From the head of the pipeline, because the frame needs no encoder.
                send(channel, channel.pipeline().firstContext(), frame.duplicate());
            }
        });
    }

    private void connect(URI url, int sessions) throws InterruptedException {
        WebSocketClientProtocolConfig config = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri(url)
                .withUTF8Validator(false)
                .build();
        Bootstrap bootstrap = new Bootstrap()
                .group(loop)
                .channelFactory(sockets.streams())
                .option(ChannelOption.TCP_NODELAY, true)
                .handler(pipeline(HttpClientCodec::new, () -> new WebSocketClientProtocolHandler(config)));

        ByteBuf input = Unpooled.unreleasableBuffer(Unpooled.directBuffer().writeZero(INPUT_BYTES));
        repeat(INPUT_HZ * INPUT_BATCHES, () -> {
            batch = (batch + 1) % INPUT_BATCHES;
            for (int i = batch; i < open.size(); i += INPUT_BATCHES) {
                send(open.get(i), open.get(i), new BinaryWebSocketFrame(input.duplicate()));
            }
        });
        for (int i = 0; i < sessions; i++) {
            handshakes.acquire();
            bootstrap.connect(url.getHost(), url.getPort()).sync();
        }
    }

    private ChannelHandler pipeline(Supplier<ChannelHandler> http, Supplier<ChannelHandler> webSocket) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                channel.pipeline()
                        .addLast(http.get(), new HttpObjectAggregator(MAX_HANDSHAKE_BYTES))
                        .addLast(webSocket.get(), new Counter());
            }
        };
    }

    /** One final, binary, unmasked frame (RFC 6455, section 5.2) of under 64 KiB, which is never freed. */
    private static ByteBuf readyMadeFrame(int bytes) {
        ByteBuf frame = Unpooled.directBuffer().writeByte(0x82);
        if (bytes < 126) {
            frame.writeByte(bytes);
        } else {
            frame.writeByte(126).writeShort(bytes);
        }
        return Unpooled.unreleasableBuffer(frame.writeZero(bytes));
    }

    private void repeat(int hz, Runnable work) {
        loop.scheduleAtFixedRate(work, 0, TimeUnit.SECONDS.toNanos(1) / hz, TimeUnit.NANOSECONDS);
    }

    private void send(Channel channel, ChannelOutboundInvoker via, Object message) {
        if (channel.isWritable()) {
            via.writeAndFlush(message, channel.voidPromise());
            sent++;
        }
    }

    private void printCounters() {
        System.out.println("{\"sessions\":%s,\"sent\":%s,\"received\":%s,\"confirmed\":%s}"
                .formatted(open.size(), sent, received, confirmed));
    }

    private final class Counter extends ChannelInboundHandlerAdapter {
        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof WebSocketServerProtocolHandler.HandshakeComplete
                    || event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
                open.add(context.channel());
                handshakes.release();
            }
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            if (message instanceof BinaryWebSocketFrame frame) {
                received++;
                confirmed += frame.content().readUnsignedByte();
            }
            ReferenceCountUtil.release(message);
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            // Deferred, because a failed write can close a channel while a tick is walking the list.
            loop.execute(() -> open.remove(context.channel()));
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            System.err.println("closing a connection: " + cause);
            context.close();
        }
    }
}
