package plaza.loadgen.run.live;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.Connection;
import okhttp3.ConnectionSpec;
import okhttp3.EventListener;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.text.InputException;
import plaza.loadgen.client.socket.Destination;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.spec.steps.Placeholders;

/** Reads the HTTP routes at one address. Nothing is sent outside the URL's path: no proxy is used, and no redirect followed. */
final class RouteReader {
    private static final String NOT_PLAZA = "the answer is not plaza's";

    private static final Duration STEP_TIMEOUT = Duration.ofSeconds(3);

    /** For a whole answer. A plaza server allows no longer. */
    private static final Duration DEADLINE = Duration.ofSeconds(5);

    /** Above a full list of closed and stalled sessions. */
    private static final int MAX_BODY_BYTES = 64 << 20;

    private static final int MAX_TOKENS = 2_000_000;
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(MAX_BODY_BYTES)
                    .maxTokenCount(MAX_TOKENS)
                    .build())
            .build());

    /** The headers that tell the 401 of a plaza server, of any release, from that of a gateway in front of it. */
    private static final Map<String, String> OWN_REFUSAL = Map.of(
            "WWW-Authenticate", "Bearer",
            "Content-Type", "text/plain; charset=utf-8",
            "Cache-Control", "no-store",
            "X-Content-Type-Options", "nosniff");

    /** Tells a connection that timed out from an answer that did. */
    private static final class ConnectWatch extends EventListener {
        boolean hasConnected;

        @Override
        public void secureConnectStart(Call call) {
            hasConnected = true;
        }

        @Override
        public void connectionAcquired(Call call, Connection connection) {
            hasConnected = true;
        }
    }

    private final Target target;

    /** With its placeholders filled in, and so not for messages. */
    private final Target asked;

    private final InetAddress address;
    private final String token;
    private final OkHttpClient http;

    RouteReader(Target target, Destination destination, LivePlan plan) {
        this.target = target;
        asked = Placeholders.forGenerator(target, plan.workload());
        address = destination.address().getAddress();
        token = plan.token();
        http = clientFor(target, address, plan.trust()).build();
    }

    static OkHttpClient.Builder clientFor(Target target, InetAddress address, Trust trust) {
        OkHttpClient.Builder client = new OkHttpClient.Builder()
                .proxy(Proxy.NO_PROXY)
                .dns(host -> List.of(address))
                .followRedirects(false)
                .protocols(List.of(okhttp3.Protocol.HTTP_1_1))
                .connectTimeout(STEP_TIMEOUT)
                .readTimeout(STEP_TIMEOUT)
                .callTimeout(DEADLINE);
        return target.transport() == Transport.WSS
                ? trust.applyTo(client)
                : client.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT));
    }

    static Headers.Builder headersFor(Target target) {
        Headers.Builder all = new Headers.Builder().add("Connection", "close");
        target.headersOf(target.request())
                .all()
                .forEach(header -> all.addUnsafeNonAscii(header.name(), header.value()));
        // The client asks for the encodings that it can decode.
        return all.removeAll("Accept-Encoding");
    }

    InetAddress address() {
        return address;
    }

    /** Reads {@code /stats}, with the notes on the sessions that were closed after this many. */
    ServerStats stats(long closedAfter) throws IOException {
        ObjectNode json = get("stats", Map.of("closed_after", Long.toString(closedAfter)));
        try {
            ServerStats stats = ServerStats.of(target.toString(), json);
            if (stats.closedCount().isEmpty() || stats.tickRateHz().orElse(0) <= 0) {
                throw new IOException(NOT_PLAZA);
            }
            return stats;
        } catch (InputException misshapen) {
            throw new IOException(NOT_PLAZA, misshapen);
        }
    }

    /** Throws {@link InputException} if the server itself refuses the token. */
    ObjectNode get(String route, Map<String, String> parameters) throws IOException {
        ConnectWatch connect = new ConnectWatch();
        Call call = http.newBuilder().eventListener(connect).build().newCall(request(route, parameters));
        try (Response response = call.execute()) {
            if (isOwnRefusal(response)) {
                throw new InputException(target + (token.isEmpty() ? " needs a token." : " does not take this token.")
                        + " Give the server's own, with --token-file or PLAZA_TOKEN.");
            }
            if (response.code() != HttpURLConnection.HTTP_OK) {
                throw new IOException("HTTP " + response.code() + " for "
                        + target.route(route).encodedPath());
            }
            if (JSON.readTree(response.body().byteStream()) instanceof ObjectNode json) {
                return json;
            }
            throw new IOException(NOT_PLAZA);
        } catch (IOException e) {
            if (e instanceof SocketTimeoutException && !connect.hasConnected) {
                throw new ConnectException("it took no connection in " + STEP_TIMEOUT.toSeconds() + " s");
            }
            throw call.isCanceled()
                    ? new IOException("the answer took over " + DEADLINE.toSeconds() + " s", e)
                    : inPlainWords(e);
        }
    }

    /** The libraries' messages may quote the answer, and an answer may quote the request. */
    private IOException inPlainWords(IOException failure) {
        if (failure instanceof StreamConstraintsException) {
            return new IOException("the answer is larger than any of plaza's", failure);
        }
        if (failure instanceof JacksonException) {
            return new IOException("the answer is not JSON", failure);
        }
        if (failure instanceof ProtocolException) {
            return new IOException("the answer is not HTTP", failure);
        }
        if (failure instanceof SSLPeerUnverifiedException) {
            return new SSLPeerUnverifiedException(Trust.notFor(target.host()));
        }
        return failure instanceof ConnectException && failure.getCause() instanceof ConnectException cause
                ? cause
                : failure;
    }

    private Request request(String route, Map<String, String> parameters) {
        HttpUrl.Builder url = asked.route(route).newBuilder();
        parameters.forEach(url::setQueryParameter);
        Headers.Builder headers = headersFor(asked);
        if (!token.isEmpty() && headers.get("Authorization") == null) {
            headers.addUnsafeNonAscii("Authorization", "Bearer " + token);
        } else if (!token.isEmpty()) {
            url.setQueryParameter("token", token);
        }
        return new Request.Builder().url(url.build()).headers(headers.build()).build();
    }

    /** A 1.0 server takes a gateway's bearer token for its own, and so its refusal then says nothing of the right one. */
    private boolean isOwnRefusal(Response response) {
        boolean isDisplaced = !token.isEmpty()
                && target.request().headers().all().stream()
                        .anyMatch(header -> header.isNamed("Authorization")
                                && header.value().matches("(?i)Bearer .*"));
        return response.code() == HttpURLConnection.HTTP_UNAUTHORIZED
                && !isDisplaced
                && OWN_REFUSAL.entrySet().stream()
                        .allMatch(own -> response.headers(own.getKey()).contains(own.getValue()));
    }
}
