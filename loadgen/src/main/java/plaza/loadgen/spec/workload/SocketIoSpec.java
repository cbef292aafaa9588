package plaza.loadgen.spec.workload;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.text.InputException;

/**
 * Where a Socket.IO client connects, and what it presents there.
 *
 * @param path of the server's HTTP endpoint, from its first slash
 * @param auth may hold secrets
 */
public record SocketIoSpec(String path, String namespace, OptionTemplate auth) {
    // Their keys in a scenario, and among a protocol's options.
    public static final String PATH = "path";
    public static final String NAMESPACE = "namespace";
    public static final String AUTH = "auth";

    private static final String USUAL_PATH = "/socket.io/";

    /** A URL as it is copied from a browser's list of requests. */
    private static final Pattern ENDPOINT_URL = Pattern.compile("/socket\\.io/?(\\?|$)|[?&]EIO=");

    /** The URL's path is the namespace, as for Socket.IO's own client, unless the URL is plainly the endpoint's. */
    public static SocketIoSpec of(ProtocolSpec protocol, Request url) {
        Map<String, Object> options = protocol.options();
        boolean isEndpoint = ENDPOINT_URL.matcher(url.pathAndQuery()).find();
        String path = (String) options.getOrDefault(PATH, isEndpoint ? url.path() : USUAL_PATH);
        return new SocketIoSpec(
                path.endsWith("/") ? path : path + "/",
                (String) options.getOrDefault(NAMESPACE, isEndpoint ? "/" : decoded(url.path())),
                (OptionTemplate) options.getOrDefault(AUTH, OptionTemplate.EMPTY));
    }

    /** Reads the option {@link #PATH}, whose first slash may be left out. */
    public static String parsePath(String text) {
        if (!text.matches("(?!//)[^\\s?#:\\\\]*")) {
            throw new InputException(
                    "Give only the path that the server's own 'path' option has, such as " + USUAL_PATH + ".");
        }
        return withFirstSlash(text);
    }

    /** The same for {@link #NAMESPACE}. */
    public static String parseNamespace(String text) {
        if (text.contains(",")) {
            throw new InputException("A namespace cannot hold a comma. Give one, such as /chat.");
        }
        return withFirstSlash(text);
    }

    /** The query that asks an endpoint for a transport. */
    public static Map<String, String> queryFor(String transport) {
        return new TreeMap<>(Map.of("EIO", "4", "transport", transport));
    }

    private static String decoded(String path) {
        return "/" + String.join("/", HttpUrl.get("http://server" + path).pathSegments());
    }

    private static String withFirstSlash(String text) {
        return text.startsWith("/") ? text : "/" + text;
    }
}
