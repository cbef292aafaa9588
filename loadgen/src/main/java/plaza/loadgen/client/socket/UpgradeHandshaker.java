package plaza.loadgen.client.socket;

import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker13;
import io.netty.handler.codec.http.websocketx.WebSocketVersion;
import java.net.URI;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Target;
import plaza.loadgen.spec.endpoint.WebSocketOptions;

/** Asks for a WebSocket with a request's own path, query and headers. */
final class UpgradeHandshaker extends WebSocketClientHandshaker13 {
    /** Netty wants a {@link URI}, which cannot hold every host and query that a browser sends. */
    private static final URI PLACEHOLDER = URI.create("ws://localhost/");

    private final Target target;
    private final Request request;
    private final boolean offersCompression;

    UpgradeHandshaker(Target target, Request request, WebSocketOptions options) {
        super(
                PLACEHOLDER,
                WebSocketVersion.V13,
                options.subprotocols().isEmpty() ? null : String.join(", ", options.subprotocols()),
                options.offersCompression(),
                null,
                (int) options.maxMessageBytes());
        offersCompression = options.offersCompression();
        this.target = target;
        this.request = request;
    }

    @Override
    protected FullHttpRequest newHandshakeRequest() {
        FullHttpRequest upgrade = super.newHandshakeRequest().setUri(request.pathAndQuery());
        upgrade.headers().remove(HttpHeaderNames.ORIGIN);
        if (offersCompression) {
            upgrade.headers()
                    .set(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS, "permessage-deflate; client_max_window_bits");
        }
        HttpExchange.setHeaders(upgrade, target.headersOf(request));
        return upgrade;
    }
}
