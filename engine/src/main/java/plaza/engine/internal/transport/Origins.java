package plaza.engine.internal.transport;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whose pages may connect. Only browsers send an origin, and they let any page open a WebSocket to anywhere. */
public final class Origins {
    /** A page cannot put these on a WebSocket's request, so any of them shows that a proxy passed it on. */
    private static final List<String> PROXY_HEADERS =
            List.of("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip");

    /** The host in the first element of RFC 7239's header, which the proxy nearest to the browser wrote. */
    private static final Pattern FORWARDED_HOST = Pattern.compile("(?i)^(?:[^,]*;)?\\s*host=\"?([^\";,]+)");

    private static final Pattern LOCALHOST_OR_ADDRESS =
            Pattern.compile("(?i)(localhost|[0-9.]+|\\[[0-9a-f:]+])(:\\d+)?");

    private final Set<String> allowed;

    /** Allows the server's own pages and those of these origins, where {@code *} is any. */
    public Origins(Set<String> others) {
        allowed = others.stream().map(Origins::canonical).collect(Collectors.toUnmodifiableSet());
    }

    boolean admit(HttpHeaders headers, boolean isOnLoopback) {
        String origin = headers.get(HttpHeaderNames.ORIGIN);
        if (origin == null || allowed.contains("*") || allowed.contains(canonical(origin))) {
            return true;
        }
        String host = hostCalled(headers);
        boolean isProxied = PROXY_HEADERS.stream().anyMatch(headers::contains);
        // Anybody can point a name of their own at the loopback address.
        boolean isOurName =
                isProxied || !isOnLoopback || LOCALHOST_OR_ADDRESS.matcher(host).matches();
        String port = firstOf(headers.get("x-forwarded-port", ""));
        return isOurName && (isOriginOf(origin, host) || (!port.isEmpty() && isOriginOf(origin, host + ":" + port)));
    }

    /** The host, with any port, that the browser asked for. */
    static String hostCalled(HttpHeaders headers) {
        Matcher forwarded = FORWARDED_HOST.matcher(headers.get("forwarded", ""));
        return forwarded.find()
                ? forwarded.group(1)
                : firstOf(headers.get("x-forwarded-host", headers.get(HttpHeaderNames.HOST, "")));
    }

    private static boolean isOriginOf(String origin, String host) {
        return Stream.of("http://", "https://")
                .anyMatch(scheme -> canonical(scheme + host).equals(canonical(origin)));
    }

    private static String firstOf(String list) {
        return list.split(",", 2)[0].strip();
    }

    /** As a browser writes it: in lower case, and without its scheme's usual port. */
    private static String canonical(String origin) {
        String lower = origin.toLowerCase(Locale.ROOT);
        return lower.replaceFirst(lower.startsWith("https:") ? ":443$" : ":80$", "");
    }
}
