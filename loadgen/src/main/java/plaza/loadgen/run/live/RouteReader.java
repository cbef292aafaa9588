package plaza.loadgen.run.live;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.HttpsURLConnection;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.endpoint.Target;
import plaza.loadgen.spec.endpoint.Trust;

/** Reads one server's HTTP routes. */
final class RouteReader {
    static final String NOT_PLAZA = "the answer is not plaza's";

    private static final int TIMEOUT_MILLIS = 3000;
    /** For a whole answer. A plaza server allows no longer. */
    private static final int DEADLINE_SECONDS = 5;
    /** Above a full list of closed and stalled sessions. */
    private static final int MAX_BODY_BYTES = 64 << 20;

    private static final int MAX_TOKENS = 2_000_000;

    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(MAX_BODY_BYTES)
                    .maxTokenCount(MAX_TOKENS)
                    .build())
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .build());

    private final Target target;
    private final String token;
    private final Trust trust;

    RouteReader(Target target, String token, Trust trust) {
        this.target = target;
        this.token = token;
        this.trust = trust;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the disconnect.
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
        // The timeouts above are for each read, and an answer that trickles never meets them.
        CompletableFuture<Boolean> deadline =
                new CompletableFuture<Boolean>().completeOnTimeout(true, DEADLINE_SECONDS, TimeUnit.SECONDS);
        deadline.thenRunAsync(http::disconnect);
        try {
            int status = http.getResponseCode();
            if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
                throw new InputException(target + (token.isEmpty() ? " needs a token." : " does not take this token.")
                        + " Give the server's own, with --token-file or PLAZA_TOKEN.");
            }
            if (status != HttpURLConnection.HTTP_OK) {
                throw new IOException("HTTP " + status);
            }
            if (JSON.readTree(until(deadline, http.getInputStream())) instanceof ObjectNode json) {
                return json;
            }
            throw new IOException(NOT_PLAZA);
        } catch (StreamConstraintsException e) {
            throw new IOException("the answer is larger than any of plaza's", e);
        } catch (IOException e) {
            if (deadline.isDone()) {
                throw new IOException("the answer took over " + DEADLINE_SECONDS + " s", e);
            }
            throw e instanceof JacksonException ? new IOException("the answer is not JSON", e) : e;
        } finally {
            deadline.cancel(false);
            http.disconnect();
        }
    }

    /** A disconnect waits for the stream's lock, which a reader that is fed steadily may never let it have. */
    private static InputStream until(CompletableFuture<?> end, InputStream body) {
        return new FilterInputStream(body) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return end.isDone() ? -1 : super.read(bytes, offset, length);
            }
        };
    }
}
