package plaza.engine.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.net.http.WebSocketHandshakeException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.internal.http.ViewerPage;
import plaza.engine.internal.wire.Close;
import plaza.engine.text.InputException;

class AccessTest {
    private static final String TOKEN = "s3+cr/et==";

    @AutoClose
    private static final Server SERVER =
            Yard.server().token(TOKEN).allowOrigin("https://Game.example/").start();

    @ParameterizedTest
    @ValueSource(strings = {"/", "/client.js", "/catalog", "/stats", "/metrics"})
    void aRouteNeedsTheTokenInAHeaderOrTheQuery(String path) {
        HttpResponse<String> refusal = Http.get(SERVER, path);

        assertThat(refusal.statusCode()).isEqualTo(401);
        assertThat(refusal.headers().firstValue("www-authenticate")).hasValue("Bearer");
        assertThat(statusWith(path, "Bearer wrong")).isEqualTo(401);
        assertThat(Http.get(SERVER, path + "?token=s3").statusCode()).isEqualTo(401);
        assertThat(statusWith(path, "bearer " + TOKEN)).isEqualTo(200);
        assertThat(Http.get(SERVER, path + "?token=s3%2Bcr%2Fet%3D%3D").statusCode())
                .isEqualTo(200);
        HttpResponse<String> answer = Http.get(SERVER, path + "?token=" + TOKEN);
        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(answer.body()).doesNotContain(TOKEN);
    }

    @Test
    void aWrongTokenIsToldApartFromNone() {
        assertThat(Http.get(SERVER, "/stats").body()).startsWith("This server needs its token");
        assertThat(Http.get(SERVER, "/stats?token=").body()).startsWith("This server needs its token");
        assertThat(Http.get(SERVER, "/stats?token=s3").body()).startsWith("The token is wrong");
        assertThat(Http.send(Http.request(SERVER.url(), "/stats").header("Authorization", "Bearer s3"))
                        .body())
                .startsWith("The token is wrong");
    }

    @Test
    void aBrowserWithoutTheTokenGetsThePageThatAsksForItAndNothingOfTheServer() {
        HttpResponse<String> page = Http.send(Http.request(SERVER.url(), "/").header("Accept", "text/html"));
        HttpResponse<String> activity =
                Http.send(Http.request(SERVER.url(), "/activity").header("Accept", "text/html"));

        assertThat(page.statusCode()).isEqualTo(401);
        assertThat(page.body()).isEqualTo(ViewerPage.html());
        assertThat(activity.statusCode()).isEqualTo(401);
        assertThat(activity.body()).startsWith("This server needs its token");
    }

    @Test
    void aGatewaysOwnBearerTokenDoesNotHideTheOneInTheQuery() {
        assertThat(statusWith("/stats?token=" + TOKEN, "Bearer gateway")).isEqualTo(200);
    }

    @Test
    void onlyHealthAnswersWithoutTheToken() {
        assertThat(Http.get(SERVER, "/game/healthz").statusCode()).isEqualTo(200);
        assertThat(Http.get(SERVER, "/healthz/stats").statusCode()).isEqualTo(401);
        assertThat(Http.get(SERVER, "/healthz").statusCode()).isEqualTo(200);
        assertThat(Http.get(SERVER, "/healthz/more").statusCode()).isEqualTo(401);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "s3", TOKEN + "="})
    void aHelloWithoutTheTokenIsRefused(String token) {
        try (Caller caller = new Caller(SERVER)) {
            assertThat(caller.send(Caller.hello(token, "")).closeCode()).isEqualTo(Close.REFUSED);
        }
    }

    @Test
    void aPageOfAnAllowedOriginJoinsWithTheToken() throws InterruptedException {
        try (Caller caller = callFrom("https://game.example", SERVER)) {
            assertThat(caller.send(Caller.hello(TOKEN, "")).welcome().isResumed())
                    .isFalse();
        }
    }

    @Test
    void aPageOfAnotherOriginCannotUpgradeUnlessAllAreAllowed() throws InterruptedException {
        assertThatThrownBy(() -> callFrom("https://other.example", SERVER))
                .cause()
                .isInstanceOfSatisfying(
                        WebSocketHandshakeException.class,
                        refusal ->
                                assertThat(refusal.getResponse().statusCode()).isEqualTo(403));
        try (Server open = Yard.server().allowOrigin("*").start();
                Caller caller = callFrom("https://other.example", open)) {
            assertThat(caller.join().resumeToken()).isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:7700, http://localhost:7700, 200",
        "127.0.0.1:7700, http://127.0.0.1:7700, 200",
        "[::1]:7700, https://[::1]:7700, 200",
        "localhost:7700, http://localhost:8080, 403",
        "localhost:7700, null, 403",
        "localhost:7700, http://game.example, 403",
        "rebound.example:7700, http://rebound.example:7700, 403"
    })
    void theServersOwnOriginIsOneThatNamesLoopback(String host, String origin, int status) throws IOException {
        assertThat(Http.raw(SERVER, "GET /healthz HTTP/1.1", "Host: " + host, "Origin: " + origin))
                .startsWith("HTTP/1.1 " + status);
    }

    @Test
    void anOriginWithAPathIsAMistake() {
        assertThatThrownBy(() -> Yard.server().allowOrigin("https://game.example/play"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("is not an origin");
    }

    private static int statusWith(String path, String authorization) {
        return Http.send(Http.request(SERVER.url(), path).header("Authorization", authorization))
                .statusCode();
    }

    private static Caller callFrom(String origin, Server server) {
        return new Caller(Http.CLIENT.newWebSocketBuilder().header("Origin", origin), server.url());
    }
}
