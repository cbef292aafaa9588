package plaza.engine.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshakerFactory;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import plaza.engine.internal.support.text.PlainText;

/** Answers a socket's one HTTP request: with a route, a WebSocket upgrade or a refusal. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of the channel.
final class HttpRequestHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final String METHODS = "GET, HEAD, OPTIONS";

    private final StreamHandshake gate;
    private final Executor routeRunner;
    private boolean hasRequest;

    HttpRequestHandler(StreamHandshake gate, Executor routeRunner) {
        this.gate = gate;
        this.routeRunner = routeRunner;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        if (hasRequest) {
            return;
        }
        hasRequest = true;
        Access access = gate.service.access();
        boolean isOnLoopback = ((InetSocketAddress) context.channel().localAddress())
                .getAddress()
                .isLoopbackAddress();
        HttpHeaders headers = request.headers();
        if (request.decoderResult().isFailure()) {
            HttpLimits.Refusal refusal =
                    HttpLimits.refusalFor(request.decoderResult().cause());
            refuse(context, refusal.status(), refusal.reason());
        } else if (!access.admitsTransportOf(context.channel())) {
            refuse(context, HttpResponseStatus.BAD_REQUEST, "This server takes only TLS. Use wss:// or https://.");
        } else if (request.method().equals(HttpMethod.OPTIONS)) {
            respond(context, Response.ok(""));
        } else if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            refuse(context, HttpResponseStatus.METHOD_NOT_ALLOWED, "The routes are read-only. Use GET.");
        } else if (!access.origins().admit(headers, isOnLoopback)) {
            refuse(
                    context,
                    HttpResponseStatus.FORBIDDEN,
                    "Pages of %s may not connect to %s. Allow the origin with --allow-origin, or have the proxy send its own host and port in X-Forwarded-Host."
                            .formatted(
                                    PlainText.quoted(headers.get(HttpHeaderNames.ORIGIN)),
                                    PlainText.quoted(Origins.hostCalled(headers))));
        } else if (headers.contains(HttpHeaderNames.SEC_WEBSOCKET_KEY) || asksForWebSocket(headers)) {
            upgrade(context, request);
        } else {
            route(context, request);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IllegalArgumentException || cause instanceof WebSocketHandshakeException) {
            refuse(context, HttpResponseStatus.BAD_REQUEST, "The request is malformed.");
        } else {
            context.close();
        }
    }

    private static boolean asksForWebSocket(HttpHeaders headers) {
        return headers.containsValue(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true);
    }

    /** A browser cannot put a token on an upgrade, so a session's token comes in its HELLO. */
    private void upgrade(ChannelHandlerContext context, FullHttpRequest request) {
        HttpHeaders headers = request.headers();
        if (!asksForWebSocket(headers)
                || !headers.containsValue(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE, true)) {
            refuse(
                    context,
                    HttpResponseStatus.BAD_REQUEST,
                    "A WebSocket needs the headers Upgrade: websocket and Connection: Upgrade. If there is a proxy, have it pass them on.");
        } else if (!"13".equals(headers.get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
            WebSocketServerHandshakerFactory.sendUnsupportedVersionResponse(context.channel())
                    .addListener(ChannelFutureListener.CLOSE);
        } else {
            // A client may offer a list of protocols, and Netty takes only the one.
            headers.set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET);
            gate.openWebSocket(request);
            context.pipeline().remove(this);
        }
    }

    private void route(ChannelHandlerContext context, FullHttpRequest request) {
        // A token in Base64 works as it is pasted, plus signs included.
        QueryStringDecoder uri = QueryStringDecoder.builder()
                .htmlQueryDecoding(false)
                .semicolonIsNormalChar(true)
                .build(request.uri());
        Map<String, List<String>> query = uri.parameters();
        Route route = gate.service.routes().get(withoutPrefix(uri.path()));
        boolean isAdmitted = (route != null && route.audience() == Route.Audience.ANYONE)
                || gate.service.access().admitsToken(request, query);
        if (!isAdmitted
                && route != null
                && route.audience() == Route.Audience.TOKEN_HOLDERS_AND_BROWSERS
                && request.headers().get(HttpHeaderNames.ACCEPT, "").contains("text/html")) {
            answer(context, () -> route.handler().answer(query).withStatus(HttpResponseStatus.UNAUTHORIZED));
        } else if (!isAdmitted) {
            refuse(
                    context,
                    HttpResponseStatus.UNAUTHORIZED,
                    Access.hasAnyToken(request, query)
                            ? "The token is wrong. Give the one that the server was started with, and in a query escape any %, &, # or space."
                            : "This server needs its token: send Authorization: Bearer TOKEN, or open /?token=TOKEN.");
        } else if (route == null) {
            refuse(
                    context,
                    HttpResponseStatus.NOT_FOUND,
                    "The routes are " + new TreeSet<>(gate.service.routes().keySet()) + ", under any prefix.");
        } else {
            answer(context, () -> route.handler().answer(query));
        }
    }

    /** A proxy may leave its own prefix on a path, or put a scheme and a host before it. */
    private static String withoutPrefix(String target) {
        String path = target.replaceFirst("(?i)^https?://[^/]*", "");
        return "/" + path.substring(path.lastIndexOf('/') + 1);
    }

    private void answer(ChannelHandlerContext context, Supplier<Response> response) {
        routeRunner.execute(() -> {
            try {
                if (context.channel().isActive()) {
                    respond(context, response.get());
                }
            } catch (RuntimeException fault) {
                System.getLogger("plaza").log(System.Logger.Level.ERROR, "An HTTP route failed.", fault);
                refuse(
                        context,
                        HttpResponseStatus.INTERNAL_SERVER_ERROR,
                        "The route failed. The server's log says why.");
            }
        });
    }

    private static void refuse(ChannelHandlerContext context, HttpResponseStatus status, String why) {
        respond(context, Response.refusal(status, why));
    }

    private static void respond(ChannelHandlerContext context, Response answer) {
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, answer.status(), Unpooled.copiedBuffer(answer.body(), UTF_8));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, answer.contentType())
                .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes())
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
                .set("x-content-type-options", "nosniff")
                .set(HttpHeaderNames.ALLOW, METHODS)
                .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
        if (answer.status().equals(HttpResponseStatus.UNAUTHORIZED)) {
            response.headers().set(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
        }
        context.writeAndFlush(response).addListener(written -> Sockets.endOutput(context.channel()));
    }
}
