package plaza.engine.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.IOException;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Requests as browsers and proxies write them. */
class RequestsTest {
    private static final String KEY = "Sec-WebSocket-Version: 13|Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    private static final String UPGRADE = "Connection: Upgrade|Upgrade: websocket|" + KEY;

    @AutoClose
    private static final Server SERVER = Yard.server().start();

    static List<Arguments> upgrades() {
        return List.of(
                argumentSet("Firefox's", "GET / HTTP/1.1|Connection: keep-alive, Upgrade|Upgrade: websocket|" + KEY),
                argumentSet(
                        "in other letter case",
                        "GET / HTTP/1.1|CONNECTION: upgrade|upgrade: WebSocket|"
                                + KEY.replace("Sec-WebSocket", "sec-websocket")),
                argumentSet("with Connection twice", "GET / HTTP/1.1|Connection: keep-alive|" + UPGRADE),
                argumentSet(
                        "among other protocols", "GET / HTTP/1.1|Connection: Upgrade|Upgrade: h2c, websocket|" + KEY),
                argumentSet("in HTTP/1.0", "GET / HTTP/1.0|" + UPGRADE),
                argumentSet("in absolute form", "GET http://game.example/play HTTP/1.1|" + UPGRADE),
                argumentSet("with a query as typed", "GET /play?off=50%&a[]={b} HTTP/1.1|" + UPGRADE),
                argumentSet("with a long URL", "GET /?jwt=" + "j".repeat(30_000) + " HTTP/1.1|" + UPGRADE),
                argumentSet("with large cookies", "GET / HTTP/1.1|Cookie: café=" + "c".repeat(100_000) + "|" + UPGRADE),
                argumentSet("with an empty body", "GET / HTTP/1.1|Content-Length: 0|" + UPGRADE),
                argumentSet(
                        "offering compression",
                        "GET / HTTP/1.1|Sec-WebSocket-Extensions: permessage-deflate|" + UPGRADE));
    }

    @ParameterizedTest
    @MethodSource("upgrades")
    void anUpgradeIsTaken(String request) throws IOException {
        try (Socket socket = Http.connect(SERVER)) {
            assertThat(Http.headOfAnswer(socket, lines(request)))
                    .startsWith("HTTP/1.1 101")
                    .doesNotContainIgnoringCase("extensions", "sec-websocket-protocol");
        }
    }

    @Test
    void theFirstSubprotocolOfferedIsNamedBack() throws InterruptedException {
        try (Caller caller =
                new Caller(Http.CLIENT.newWebSocketBuilder().subprotocols("bearer", "secret"), SERVER.url())) {
            caller.join();
            assertThat(caller.socket.getSubprotocol()).isEqualTo("bearer");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "GET /healthz HTTP/1.0, ok",
        "GET /game/eu/catalog?utm_source=x HTTP/1.1, whistle",
        "GET /game/ HTTP/1.1, <canvas",
        "GET //client.js HTTP/1.1, export class Client",
        "GET http://game.example/stats HTTP/1.1, closed_count",
        "GET HTTP://game.example:80?x HTTP/1.1, <canvas",
        "GET /healthz HTTP/1.1|Connection: Upgrade|Upgrade: h2c, ok",
        "GET /healthz HTTP/1.1|Connection: upgrade, ok",
        "OPTIONS * HTTP/1.1, 'GET, HEAD, OPTIONS'",
        "OPTIONS / HTTP/1.0, 'GET, HEAD, OPTIONS'"
    })
    void aRouteAnswers(String request, String text) throws IOException {
        assertThat(Http.raw(SERVER, lines(request))).startsWith("HTTP/1.1 200").contains(text);
    }

    static List<Arguments> refusals() {
        String much = "x".repeat(2_000_000);
        return List.of(
                argumentSet("a URL", "GET /?" + much + " HTTP/1.1", 414, "URL is over the limit of 32KiB"),
                argumentSet(
                        "cookies", "GET / HTTP/1.1|Cookie: " + much + "|" + UPGRADE, 431, "over the limit of 128KiB"),
                argumentSet(
                        "a body",
                        "POST / HTTP/1.1|Content-Length: 2000000||" + much,
                        413,
                        "body is over the limit of 1KiB"),
                argumentSet("a body to come", "POST / HTTP/1.1|Content-Length: 2000|Expect: 100-continue", 413, "1KiB"),
                argumentSet(
                        "chunks",
                        "GET / HTTP/1.1|Transfer-Encoding: chunked||800|" + "x".repeat(0x800) + "|0",
                        413,
                        "1KiB"),
                argumentSet("an upgrade that a proxy undid", "GET / HTTP/1.0|Connection: close|" + KEY, 400, "proxy"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void aRefusalSaysWhyEvenToAClientThatIsStillWriting(String request, int status, String reason) throws IOException {
        assertThat(Http.raw(SERVER, lines(request)))
                .startsWith("HTTP/1.1 " + status)
                .contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
        https://game.example      > 200 > Host: game.example|X-Forwarded-For: 192.0.2.1
        https://game.example      > 200 > Host: Game.Example:443|X-Forwarded-Proto: https
        https://game.example      > 200 > Host: 127.0.0.1:7700|X-Forwarded-Host: game.example, inner.example
        https://game.example:8443 > 200 > Host: game.example|X-Real-IP: 192.0.2.1|X-Forwarded-Port: 8443
        https://game.example:8443 > 200 > Host: inner|Forwarded: for=192.0.2.1;Host="game.example:8443", host=inner
        https://game.example:8443 > 403 > Host: game.example|X-Forwarded-For: 192.0.2.1
        https://other.example     > 403 > Host: game.example|X-Forwarded-For: 192.0.2.1
        https://inner.example     > 403 > Host: inner.example|X-Forwarded-Host: game.example
        https://game.example      > 403 > Host: game.example
        """)
    void behindAProxyTheServersOwnOriginIsTheOneThatTheBrowserCalled(String origin, int status, String headers)
            throws IOException {
        assertThat(Http.raw(SERVER, lines("GET /healthz HTTP/1.1|Origin: " + origin + "|" + headers)))
                .startsWith("HTTP/1.1 " + status);
    }

    private static String[] lines(String request) {
        return request.split("\\|", -1);
    }
}
