package plaza.engine.play;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import plaza.engine.client.ClientSettings;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.internal.transport.PemFile;
import plaza.engine.internal.uplink.SocketUplink;
import plaza.engine.text.InputException;

/** Says how a {@link GameClient} reaches its server. A mistake throws {@link InputException} at once. */
public final class Connector {
    private final Target target;
    private final List<RequestHeaders.Header> headers = new ArrayList<>();
    private Trust trust = Trust.usual();

    Connector(String url) {
        target = Target.parse(url);
    }

    /** Adds a header to each WebSocket upgrade, such as a gateway's cookie. {@code tcp} and {@code udp} take none. */
    public Connector header(String name, String value) {
        RequestHeaders.of(name, value).checkFits(target.transport());
        headers.add(new RequestHeaders.Header(name, value));
        return this;
    }

    /** For {@code wss}, trusts the certificates in this PEM file in place of the JVM's own. */
    public Connector trust(Path certificates) {
        if (target.transport() != Transport.WSS) {
            throw new InputException("Certificates have no effect on " + target
                    + ", which is not encrypted. Use wss, or leave them out.");
        }
        trust = Trust.of(certificates, PemFile.textOf(certificates));
        return this;
    }

    /** Starts to connect, and returns at once. */
    public GameClient connect(ClientSettings settings) {
        return new GameClient(settings, SocketUplink.to(target.with(new RequestHeaders(headers)), trust));
    }
}
