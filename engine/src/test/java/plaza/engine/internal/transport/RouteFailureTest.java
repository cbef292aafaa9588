package plaza.engine.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RouteFailureTest {
    @Test
    void aFaultInARouteIsNotBlamedOnTheRequestAndShowsNothingOfItself() throws Exception {
        Route broken = new Route(Route.Audience.ANYONE, query -> {
            throw new IllegalArgumentException("a secret");
        });
        Acceptor noSessions = link -> {
            throw new AssertionError("No session was asked for.");
        };
        Access open = new Access("", new Origins(Set.of()), null, false);

        try (Listener listener = new Listener(1, warning -> {})) {
            int port = listener.bind(
                            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                            new Service(noSessions, Map.of("/broken", broken), open, System::nanoTime, 1024))
                    .getPort();
            HttpResponse<String> response = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .build()
                    .send(
                            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/broken"))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString());

            assertThat(response.statusCode()).isEqualTo(500);
            assertThat(response.body()).contains("log").doesNotContain("secret");
        }
    }
}
