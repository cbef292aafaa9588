package plaza.loadgen.spec.endpoint;

import java.net.URI;
import java.net.URISyntaxException;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** A server to load. */
public record Target(Transport transport, String host, int port, String path) {
    private static final int PLAZA_PORT = 7700;

    public static Target parse(String url) {
        String fix = ". Give one such as ws://127.0.0.1:7700/, with ws, wss, tcp or udp.";
        URI uri;
        try {
            uri = new URI(url.strip());
        } catch (URISyntaxException e) {
            throw new InputException(PlainText.quoted(url.replaceFirst("\\?.*", "")) + " is not a URL" + fix, e);
        }
        if (uri.getRawUserInfo() != null || uri.getRawQuery() != null) {
            throw new InputException(
                    "A URL cannot carry credentials or a query, since reports show it. Use --token-file or PLAZA_TOKEN.");
        }
        if (uri.getScheme() == null || uri.getHost() == null || uri.getPort() == 0 || uri.getPort() > 65_535) {
            throw new InputException(PlainText.quoted(url) + " is not a server's URL" + fix);
        }
        Transport transport = Names.parseEnum("transport", uri.getScheme(), Transport.class);
        int usualPort = switch (transport) {
            case WS -> 80;
            case WSS -> 443;
            case TCP, UDP -> PLAZA_PORT;
        };
        return new Target(
                transport,
                uri.getHost(),
                uri.getPort() < 0 ? usualPort : uri.getPort(),
                uri.getRawPath().isEmpty() ? "/" : uri.getRawPath());
    }

    public Target over(Transport other) {
        return new Target(other, host, port, path);
    }

    /** Where one of the server's HTTP routes is: beside the path, as it would be behind a proxy. */
    public URI route(String name) {
        return URI.create((transport == Transport.WSS ? "https://" : "http://") + host + ":" + port + path)
                .resolve(name);
    }

    @Override
    public String toString() {
        return Names.of(transport) + "://" + host + ":" + port + path;
    }
}
