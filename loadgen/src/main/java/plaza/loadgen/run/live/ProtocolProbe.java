package plaza.loadgen.run.live;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.IntNode;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import okhttp3.Call;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.loadgen.spec.workload.ProtocolSpec.Kind;
import plaza.loadgen.spec.workload.SocketIoSpec;

/** Tells a server's protocol from its answers to a few HTTP requests, none of which starts a session. */
final class ProtocolProbe {
    private static final Duration DEADLINE = Duration.ofSeconds(1);
    private static final int BODY_BYTES_READ = 1024;
    private static final int HTTP_SWITCHING_PROTOCOLS = 101;
    private static final String WEBSOCKET_KEY = Base64.getEncoder().encodeToString(new byte[16]);

    private static final ObjectMapper JSON = new ObjectMapper();

    private record Answer(int status, Headers headers, String body) {
        static final Answer NONE = new Answer(0, Headers.of(), "");

        boolean hasCode(int code) {
            try {
                return JSON.readTree(body).path("code").equals(IntNode.valueOf(code));
            } catch (JsonProcessingException notJson) {
                return false;
            }
        }
    }

    private final Target target;
    private final OkHttpClient http;

    ProtocolProbe(Target target, InetAddress address, Trust trust) {
        this.target = target;
        http = RouteReader.clientFor(target, address, trust)
                .callTimeout(DEADLINE)
                .build();
    }

    /** Any other server that takes a WebSocket at the URL counts as one of JSON. */
    Optional<Kind> identify(String socketIoPath) {
        if (!target.transport().isWebSocket()) {
            return Optional.empty();
        }
        if (isPlaza()) {
            return Optional.of(Kind.PLAZA);
        }

        if (lacksTransport(socketIoPath, "none")) {
            return Optional.of(Kind.SOCKETIO);
        }
        if (isColyseus()) {
            return Optional.of(Kind.COLYSEUS);
        }
        return takesWebSocket() ? Optional.of(Kind.JSON) : Optional.empty();
    }

    /** The start of the page at the server's own path, or an empty string. */
    String rootPage() {
        return ask(request(ownPath().build())).body();
    }

    /** Whether Engine.IO answers at this path, and says that it has no such transport. */
    boolean lacksTransport(String socketIoPath, String transport) {
        Answer answer = askEngineIo(socketIoPath, transport);
        return answer.status() == HttpURLConnection.HTTP_BAD_REQUEST && answer.hasCode(0);
    }

    boolean lacksPath(String socketIoPath) {
        return askEngineIo(socketIoPath, "none").status() == HttpURLConnection.HTTP_NOT_FOUND;
    }

    private Answer askEngineIo(String path, String transport) {
        HttpUrl.Builder url = ownPath().encodedPath(path);
        SocketIoSpec.queryFor(transport).forEach(url::setQueryParameter);
        return ask(request(url.build()));
    }

    private boolean isPlaza() {
        Answer health = ask(request(target.route("healthz")));
        return health.body().equals("ok\n")
                && "nosniff".equals(health.headers().get("X-Content-Type-Options"))
                && "no-store".equals(health.headers().get("Cache-Control"));
    }

    /** A matchmaker refuses a method that it lacks with the error 4210, or since 0.17 with 520. */
    private boolean isColyseus() {
        HttpUrl url = ownPath().addPathSegments("matchmake/identify/server").build();
        Answer answer = ask(request(url).post(RequestBody.create("{}", MediaType.get("application/json"))));
        return answer.hasCode(4210) || answer.hasCode(520);
    }

    private boolean takesWebSocket() {
        Request.Builder upgrade = request(ownPath().build())
                .header("Connection", "Upgrade")
                .header("Upgrade", "websocket")
                .header("Sec-WebSocket-Version", "13")
                .header("Sec-WebSocket-Key", WEBSOCKET_KEY);
        return ask(upgrade).status() == HTTP_SWITCHING_PROTOCOLS;
    }

    private HttpUrl.Builder ownPath() {
        return target.route("").newBuilder().encodedPath(target.request().path());
    }

    private Request.Builder request(HttpUrl url) {
        return new Request.Builder()
                .url(url)
                .headers(RouteReader.headersFor(target).build());
    }

    private Answer ask(Request.Builder request) {
        Call call = http.newCall(request.build());
        try (Response response = call.execute()) {
            boolean hasBody = response.code() >= HttpURLConnection.HTTP_OK;
            return new Answer(
                    response.code(),
                    response.headers(),
                    hasBody ? response.peekBody(BODY_BYTES_READ).string() : "");
        } catch (IOException noAnswer) {
            return Answer.NONE;
        } finally {
            call.cancel();
        }
    }
}
