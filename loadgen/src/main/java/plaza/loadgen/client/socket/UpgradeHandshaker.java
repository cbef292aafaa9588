package plaza.loadgen.client.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker13;
import io.netty.handler.codec.http.websocketx.WebSocketVersion;
import io.netty.util.AsciiString;
import java.net.URI;
import plaza.engine.catalog.Catalog;
import plaza.loadgen.spec.endpoint.Request;
import plaza.loadgen.spec.endpoint.RequestHeaders;
import plaza.loadgen.spec.endpoint.Target;

/** Asks for a WebSocket with a request's own path, query and headers. */
final class UpgradeHandshaker extends WebSocketClientHandshaker13 {
    /** Netty wants a {@link URI}, which cannot hold every host and query that a browser sends. */
    private static final URI PLACEHOLDER = URI.create("ws://localhost/");

    private final Target target;
    private final Request request;

    UpgradeHandshaker(Target target, Request request) {
        super(PLACEHOLDER, WebSocketVersion.V13, null, false, null, Catalog.MAX_FRAME_BYTES);
        this.target = target;
        this.request = request;
    }

    @Override
    protected FullHttpRequest newHandshakeRequest() {
        FullHttpRequest upgrade = super.newHandshakeRequest().setUri(request.pathAndQuery());
        upgrade.headers().remove(HttpHeaderNames.ORIGIN);
        for (RequestHeaders.Header header : target.headersOf(request).all()) {
            upgrade.headers().set(header.name(), new AsciiString(header.value().getBytes(UTF_8)));
        }
        return upgrade;
    }
}
