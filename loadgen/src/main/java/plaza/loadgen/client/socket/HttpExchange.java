package plaza.loadgen.client.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.util.AsciiString;
import io.netty.util.concurrent.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.support.text.Units;
import plaza.engine.internal.transport.Sockets;
import plaza.loadgen.api.HttpReply;
import plaza.loadgen.client.link.HttpCall;
import plaza.loadgen.spec.steps.HttpStep;

/** One HTTP request and its answer, on a connection of their own. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of the channel.
final class HttpExchange extends SimpleChannelInboundHandler<FullHttpResponse> {
    private static final int MAX_HEADER_BYTES = 64 << 10;
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final int DEADLINE_SECONDS = (int) HttpStep.LONGEST_TIMEOUT.toSeconds();

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Target target;
    private final HttpCall call;
    private final HttpCall.Listener listener;
    private final EventLoop loop;
    private final LongSupplier clockNanos;
    private final Future<?> deadline;
    private @Nullable Channel channel;
    private boolean isOver;

    /** Takes the target that the call's URL and headers come to. */
    HttpExchange(Target target, HttpCall call, HttpCall.Listener listener, EventLoop loop, LongSupplier clockNanos) {
        this.target = target;
        this.call = call;
        this.listener = listener;
        this.loop = loop;
        this.clockNanos = clockNanos;
        deadline = loop.schedule(
                () -> fail("no answer came in " + DEADLINE_SECONDS + " s"), DEADLINE_SECONDS, TimeUnit.SECONDS);
    }

    /** Netty's own limit on headers is 8 KiB, which a login's cookies can pass. */
    static HttpClientCodec newCodec() {
        return new HttpClientCodec(new HttpDecoderConfig().setMaxHeaderSize(MAX_HEADER_BYTES), false, false);
    }

    static void setHeaders(HttpMessage message, RequestHeaders headers) {
        for (RequestHeaders.Header header : headers.all()) {
            message.headers().set(header.name(), new AsciiString(header.value().getBytes(UTF_8)));
        }
    }

    void prepare(ChannelPipeline pipeline) {
        pipeline.addLast(newCodec(), new HttpObjectAggregator(MAX_BODY_BYTES), this);
    }

    void connecting(ChannelFuture connection) {
        channel = connection.channel();
        connection.addListener(result -> {
            if (!result.isSuccess()) {
                fail(NettySocket.whyNotConnected(result.cause()));
            }
        });
    }

    boolean isOver() {
        return isOver;
    }

    /** Nothing more is reported. */
    void close() {
        isOver = true;
        deadline.cancel(false);
        if (channel != null && channel.isRegistered()) {
            channel.close();
        }
    }

    /** Reports from a task of its own, since a connect or a write can fail inside the client's own call. */
    void fail(String reason) {
        loop.execute(() -> {
            if (!isOver) {
                close();
                listener.onFailure(reason, clockNanos.getAsLong());
            }
        });
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        ByteBuf body = Unpooled.wrappedBuffer(call.body().getBytes(UTF_8));
        FullHttpRequest request = new DefaultFullHttpRequest(
                HttpVersion.HTTP_1_1,
                HttpMethod.valueOf(call.method()),
                target.request().pathAndQuery(),
                body);
        request.headers()
                .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
                .set(HttpHeaderNames.ACCEPT, "*/*");
        if (body.isReadable()) {
            request.headers().set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON);
        }
        if (body.isReadable() || !request.method().equals(HttpMethod.GET)) {
            HttpUtil.setContentLength(request, body.readableBytes());
        }
        setHeaders(request, target.headersOf(target.request()));
        // Headers that were copied from a browser offer encodings, and nothing here decodes one.
        request.headers().remove(HttpHeaderNames.ACCEPT_ENCODING);
        context.writeAndFlush(request, context.voidPromise());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpResponse response) {
        if (response.decoderResult().cause() instanceof TooLongHttpHeaderException) {
            fail("the answer's headers are longer than " + Units.formatSize(MAX_HEADER_BYTES));
        } else if (response.decoderResult().isFailure()) {
            fail("the answer is not HTTP, or is cut short");
        } else if (!isOver && response.status().codeClass() != HttpStatusClass.INFORMATIONAL) {
            close();
            Map<String, List<String>> headers = new HashMap<>();
            response.headers()
                    .names()
                    .forEach(name -> headers.put(
                            name.toLowerCase(Locale.ROOT), response.headers().getAll(name)));
            listener.onReply(
                    new HttpReply(response.status().code(), headers, textOf(response.content())),
                    clockNanos.getAsLong());
        }
    }

    /** As a browser's {@code fetch} reads it. */
    private static String textOf(ByteBuf body) {
        String text = body.toString(UTF_8);
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        fail("the connection ended before an answer came");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Sockets.escalateIfFatal(cause);
        fail(
                cause instanceof TooLongFrameException
                        ? "the answer is longer than " + Units.formatSize(MAX_BODY_BYTES)
                        : Sockets.reasonFor(cause));
    }
}
