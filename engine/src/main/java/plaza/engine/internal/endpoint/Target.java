package plaza.engine.internal.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import plaza.engine.internal.support.Version;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/**
 * A server to load. Its {@link #toString} leaves out the secrets, and so is fit for reports and messages.
 *
 * @param host in lower-case ASCII, and without brackets if it is an IPv6 address
 * @param userInfo the URL's {@code user:password}, decoded, or an empty string
 * @param request what the URL and the user's headers ask of it
 */
public record Target(Transport transport, String host, int port, String userInfo, Request request) {
    private static final int PLAZA_PORT = 7700;
    private static final Pattern SCHEME = Pattern.compile("(?is)(wss?|https?|tcp|udp):(.*)");
    private static final Pattern SECRET_PART = Pattern.compile("[?#]|\\S@");
    private static final Pattern PLACEHOLDER =
            Pattern.compile("\\$(?:\\{|%7B)((?:[\\w:.-]|%20|%[89A-F][0-9A-F]){1,300})(?:}|%7D)");
    private static final RequestHeaders USER_AGENT = RequestHeaders.of("User-Agent", "plaza/" + Version.current());

    /** Reads a URL as a browser's {@code new WebSocket} does. A user and password become Basic authorization. */
    public static Target parse(String text) {
        Matcher parts = SCHEME.matcher(text.strip().replaceAll("[\t\r\n]", ""));
        if (!parts.matches()) {
            throw notAUrl(text, "it does not begin with ws://, wss://, tcp:// or udp://");
        }
        Transport transport =
                Transport.valueOf(parts.group(1).toUpperCase(Locale.ROOT).replace("HTTP", "WS"));
        HttpUrl plain = HttpUrl.parse("http:" + parts.group(2));
        HttpUrl secure = HttpUrl.parse("https:" + parts.group(2));
        // A host with a stray combining mark has an ASCII form, which is then refused wherever it is used.
        if (plain == null || secure == null || HttpUrl.parse(plain.toString()) == null) {
            throw notAUrl(text, "its host or port is not valid");
        }
        // The two differ only where the URL leaves the port to its scheme.
        int port = plain.port() == secure.port() ? plain.port() : usualPort(transport);
        String userInfo = plain.username() + ":" + plain.password();
        Request request = new Request(
                withPlaceholders(plain.encodedPath()),
                withPlaceholders(requireNonNullElse(plain.encodedQuery(), "")),
                RequestHeaders.NONE);
        Target target = new Target(transport, plain.host(), port, userInfo.equals(":") ? "" : userInfo, request);
        if (target.hasSecretUrl() && !transport.isWebSocket()) {
            throw new InputException("A query, user or password has no effect on " + target
                    + ", which makes no HTTP request. Use ws or wss, or leave it out.");
        }
        return target;
    }

    /** Whether text that may be a URL, even a mistyped one, could hold a query, a fragment or a password. */
    public static boolean mayHoldSecret(String text) {
        return SECRET_PART.matcher(text).find();
    }

    public Target over(Transport other) {
        return new Target(other, host, port, userInfo, request);
    }

    /** Adds headers, which replace any of the same name. Throws {@link InputException} if they cannot be sent. */
    public Target with(RequestHeaders headers) {
        headers.checkFits(transport);
        return new Target(
                transport,
                host,
                port,
                userInfo,
                new Request(request.path(), request.query(), request.headers().overriddenBy(headers)));
    }

    /**
     * What a whole or relative HTTP URL names. It has this target's headers and password only if it is the same server.
     * Throws {@link InputException} if it is no URL.
     */
    public Target resolve(String url) {
        HttpUrl here = new HttpUrl.Builder()
                .scheme(transport == Transport.WSS ? "https" : "http")
                .host(host)
                .port(port)
                .encodedPath(request.path())
                .build();
        HttpUrl there = here.resolve(url);
        if (there == null) {
            throw new InputException(
                    "An HTTP request needs a path such as /login, or a URL that begins with http:// or https://.");
        }
        Target other = parse(there.toString());
        return other.transport == transport && other.host.equals(host) && there.port() == port
                ? new Target(transport, host, port, userInfo, other.request).with(request.headers())
                : other;
    }

    /** The same server, asked for something else. */
    public Target asking(Request other) {
        return new Target(transport, host, port, userInfo, other);
    }

    public boolean hasSecretUrl() {
        return !request.query().isEmpty() || !userInfo.isEmpty();
    }

    /** All the headers of a request to this server, but for those of a handshake. */
    public RequestHeaders headersOf(Request asked) {
        return RequestHeaders.of("Host", port == usualPort(transport) ? hostInUrl() : hostInUrl() + ":" + port)
                .overriddenBy(USER_AGENT)
                .overriddenBy(userInfo.isEmpty() ? RequestHeaders.NONE : RequestHeaders.basicAuthorization(userInfo))
                .overriddenBy(asked.headers());
    }

    /** One of the server's HTTP routes, with the URL's query. The path is a directory, as it is behind a proxy. */
    public HttpUrl route(String name) {
        return new HttpUrl.Builder()
                .scheme(transport == Transport.WSS ? "https" : "http")
                .host(host)
                .port(port)
                .encodedPath(request.path())
                .addPathSegment(name)
                .encodedQuery(request.query().isEmpty() ? null : request.query())
                .build();
    }

    /** The URL with its secrets. */
    public String wholeUrl() {
        String encoded = URLEncoder.encode(userInfo, UTF_8).replace("+", "%20").replaceFirst("%3A", ":");
        return url(userInfo.isEmpty() ? "" : encoded + "@", request.pathAndQuery());
    }

    @Override
    public String toString() {
        return url("", request.path());
    }

    private String url(String beforeHost, String afterPort) {
        return Names.of(transport) + "://" + beforeHost + hostInUrl() + ":" + port + afterPort;
    }

    private String hostInUrl() {
        return host.contains(":") ? "[" + host + "]" : host;
    }

    /** Undoes the encoding that a placeholder has met as part of a URL. */
    private static String withPlaceholders(String encoded) {
        return PLACEHOLDER
                .matcher(encoded)
                .replaceAll(found -> Matcher.quoteReplacement("${" + URLDecoder.decode(found.group(1), UTF_8) + "}"));
    }

    private static int usualPort(Transport transport) {
        return switch (transport) {
            case WS -> 80;
            case WSS -> 443;
            case TCP, UDP -> PLAZA_PORT;
        };
    }

    private static InputException notAUrl(String text, String why) {
        return new InputException((mayHoldSecret(text) ? "That" : PlainText.quoted(text)) + " is not a server's URL: "
                + why + ". Give one such as ws://127.0.0.1:7700/.");
    }
}
