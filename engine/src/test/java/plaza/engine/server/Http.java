package plaza.engine.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Ways to ask a test's own server for something. */
final class Http {
    /** Only a test that fails waits this long. */
    static final int PATIENCE_SECONDS = 30;

    static final HttpClient CLIENT =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    private Http() {}

    static HttpRequest.Builder request(String serverUrl, String path) {
        return HttpRequest.newBuilder(
                        URI.create(serverUrl.replaceFirst("ws", "http")).resolve(path))
                .timeout(Duration.ofSeconds(PATIENCE_SECONDS));
    }

    static HttpResponse<String> send(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    static HttpResponse<String> get(Server server, String path) {
        return send(request(server.url(), path));
    }

    static JsonNode json(String serverUrl, String path) throws IOException {
        return new ObjectMapper().readTree(send(request(serverUrl, path)).body());
    }

    static Socket connect(Server server) throws IOException {
        Socket socket = new Socket(URI.create(server.url()).getHost(), server.port());
        socket.setSoTimeout(PATIENCE_SECONDS * 1000);
        return socket;
    }

    /** Sends a request, and reads no further than the headers of its answer. */
    static String headOfAnswer(Socket socket, String... lines) throws IOException {
        send(socket, lines);
        DataInputStream in = new DataInputStream(socket.getInputStream());
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            head.append((char) in.readUnsignedByte());
        }
        return head.toString();
    }

    /** The whole answer to a request that the JDK's client would not send. */
    static String raw(Server server, String... lines) throws IOException {
        try (Socket socket = connect(server)) {
            send(socket, lines);
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static void send(Socket socket, String... lines) throws IOException {
        socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(UTF_8));
    }
}
