package plaza.loadgen.run.live;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.transport.SocketApi;
import plaza.engine.internal.transport.Sockets;
import plaza.engine.text.InputException;

/** A WebSocket server on loopback that sends each text message and each login back, for the generator to warm up on. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on how its writes and closes end.
final class EchoServer implements AutoCloseable {
    private static final int MAX_REQUEST_BYTES = 8192;

    private final EventLoopGroup loop = SocketApi.USUAL.newLoops(1, "plaza-echo");

    private volatile boolean hasEchoedTwice;

    /** Starts to listen. Throws {@link InputException} if it cannot. */
    Target start() {
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channelFactory(SocketApi.USUAL.listeners())
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(
                                        new HttpServerCodec(),
                                        new HttpObjectAggregator(MAX_REQUEST_BYTES),
                                        new WebSocketServerProtocolHandler("/"),
                                        new Echo(),
                                        new LoginEcho());
                    }
                })
                .bind("127.0.0.1", 0)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new InputException("Cannot listen on loopback: " + Sockets.reasonFor(bound.cause()) + ".");
        }
        return Target.parse(
                "ws://127.0.0.1:" + ((InetSocketAddress) bound.channel().localAddress()).getPort());
    }

    /** Whether some client has come back for more, and so has been through all of its code. */
    boolean hasEchoedTwice() {
        return hasEchoedTwice;
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private static final class LoginEcho extends SimpleChannelInboundHandler<FullHttpRequest> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            FullHttpResponse response = new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1,
                    HttpResponseStatus.OK,
                    request.content().retain());
            HttpUtil.setContentLength(response, response.content().readableBytes());
            context.writeAndFlush(response);
        }
    }

    private final class Echo extends SimpleChannelInboundHandler<TextWebSocketFrame> {
        private boolean hasEchoed;

        @Override
        protected void channelRead0(ChannelHandlerContext context, TextWebSocketFrame frame) {
            if (hasEchoed) {
                hasEchoedTwice = true;
            }
            hasEchoed = true;
            if (context.channel().isWritable()) {
                context.writeAndFlush(frame.retain());
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }
    }
}
