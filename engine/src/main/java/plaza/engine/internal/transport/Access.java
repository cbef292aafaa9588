package plaza.engine.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who may use a server.
 *
 * @param token what sessions and most routes ask for, or an empty string
 * @param isTlsOnly whether a connection without TLS is refused
 */
public record Access(
        String token, Origins origins, @Nullable SslContext tls, boolean isTlsOnly) {
    private static final String BEARER = "Bearer ";

    /** Either place will do, since a gateway may fill the header with a token of its own. */
    boolean admitsToken(HttpRequest request, Map<String, List<String>> query) {
        return token.isEmpty() || tokensIn(request, query).anyMatch(this::isToken);
    }

    static boolean hasAnyToken(HttpRequest request, Map<String, List<String>> query) {
        return tokensIn(request, query).anyMatch(given -> !given.isEmpty());
    }

    boolean admitsTransportOf(Channel channel) {
        return !isTlsOnly || channel.pipeline().get(SslHandler.class) != null;
    }

    private static Stream<String> tokensIn(HttpRequest request, Map<String, List<String>> query) {
        String header = request.headers().get(HttpHeaderNames.AUTHORIZATION, "");
        boolean isBearer = header.regionMatches(true, 0, BEARER, 0, BEARER.length());
        return Stream.of(
                isBearer ? header.substring(BEARER.length()) : "",
                query.getOrDefault("token", List.of("")).get(0));
    }

    private boolean isToken(String given) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "Access";
    }
}
