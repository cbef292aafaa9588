package plaza.loadgen.live;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import javax.net.ssl.HttpsURLConnection;
import plaza.engine.text.InputException;
import plaza.loadgen.net.Trust;
import plaza.loadgen.plan.Target;

/** Reads one server's HTTP routes. */
final class Routes {
    private static final int TIMEOUT_MILLIS = 3000;
    /** Above a full list of closed and stalled sessions. */
    private static final int MAX_BODY_BYTES = 64 << 20;

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Target target;
    private final String token;
    private final Trust trust;

    Routes(Target target, String token, Trust trust) {
        this.target = target;
        this.token = token;
        this.trust = trust;
    }

    ObjectNode get(String route) throws IOException {
        // The sessions go straight to the server, so this must not go to a proxy's idea of it.
        HttpURLConnection http = (HttpURLConnection) target.route(route).toURL().openConnection(Proxy.NO_PROXY);
        if (http instanceof HttpsURLConnection https) {
            https.setSSLSocketFactory(trust.context().getSocketFactory());
        }
        http.setInstanceFollowRedirects(false);
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        if (!token.isEmpty()) {
            http.setRequestProperty("Authorization", "Bearer " + token);
        }
        try {
            if (http.getResponseCode() == HttpURLConnection.HTTP_UNAUTHORIZED) {
                throw new InputException(target + (token.isEmpty() ? " needs a token." : " does not take this token.")
                        + " Give the server's own, with --token-file or PLAZA_TOKEN.");
            }
            if (http.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new IOException("HTTP " + http.getResponseCode());
            }
            if (JSON.readTree(http.getInputStream().readNBytes(MAX_BODY_BYTES)) instanceof ObjectNode json) {
                return json;
            }
            throw new IOException("the answer is not plaza's");
        } catch (JacksonException e) {
            throw new IOException("the answer is not JSON", e);
        } finally {
            http.disconnect();
        }
    }
}
