package plaza.engine.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.ssl.SslContext;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who may use a server.
 *
 * @param token what every request but {@code /healthz} must carry, or an empty string
 * @param origins the other origins whose pages may connect, where {@code *} is any
 */
public record Access(
        String token, Set<String> origins, @Nullable SslContext tls) {
    boolean admitsToken(HttpRequest request, Map<String, List<String>> query) {
        String header = request.headers().get(HttpHeaderNames.AUTHORIZATION, "");
        String given = header.regionMatches(true, 0, "Bearer ", 0, 7)
                ? header.substring(7)
                : query.getOrDefault("token", List.of("")).get(0);
        return token.isEmpty() || MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8));
    }

    /** Only browsers send an origin, and they let any page open a WebSocket to anywhere. */
    boolean admitsOrigin(HttpRequest request, boolean isOnLoopback) {
        String origin = request.headers().get(HttpHeaderNames.ORIGIN);
        if (origin == null || origins.contains("*") || origins.stream().anyMatch(origin::equalsIgnoreCase)) {
            return true;
        }
        String host = request.headers().get(HttpHeaderNames.HOST, "");
        // Anybody can point a name of their own at the loopback address.
        boolean isOurName = !isOnLoopback || host.matches("(?i)(localhost|[0-9.]+|\\[[0-9a-f:]+])(:\\d+)?");
        return isOurName && (origin.equalsIgnoreCase("http://" + host) || origin.equalsIgnoreCase("https://" + host));
    }

    @Override
    public String toString() {
        return "Access" + origins;
    }
}
