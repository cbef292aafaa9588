package plaza.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.cli.process.Exit;

/** Steps against a login service and a game server that have no code of plaza's. */
@Execution(CONCURRENT)
class StepsOverSocketsTest {
    private static final int TEXT = 0x81;
    private static final String LONG_COOKIE = "session=" + "x".repeat(20_000);

    @TempDir
    Path folder;

    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final HttpServer accounts =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    StepsOverSocketsTest() throws IOException {}

    @BeforeEach
    void start() throws IOException {
        Files.writeString(folder.resolve("players.csv"), "name,password\n\"A \"\"da\"\"\",p&ss=w0rd\n");
        route("/login", 200, "{\"session\": {\"token\": \"t0ken/7\"}}");
        route("/denied", 401, "");
        route("/marked", 200, "\uFEFF{\"token\": \"t0ken/7\"}");
        route("/huge", 200, " ".repeat(2 << 20));
        route("/page", 200, "<html>");
        accounts.createContext("/silent", exchange -> {});
        accounts.start();
    }

    @AfterEach
    void stop() {
        accounts.stop(0);
    }

    @Test
    void aLoginsAnswerFillsTheNextRequestTheUrlTheHeadersAndTheMessages() throws IOException {
        Invocation run = load("""
                - http: {url: ACCOUNTS/login, body: {user: "${name}", id: "${client}"}}
                  save: {token: session.token}
                  metric: login_time
                - http:
                    url: ACCOUNTS/login?with=${token}
                    headers: {Content-Type: application/x-www-form-urlencoded}
                    body: {password: "${password}"}
                - send: {type: join, token: "${token}"}
                  await: {type: joined}
                  metric: join_reply
                """, "--threshold=login_time.count==1", "--threshold=join_reply.open==0", "--json");

        // A busy machine can hold the generator up, and so make the run invalid.
        assertThat(run.exit()).as(run.toString()).isIn(Exit.OK, Exit.INVALID_MEASUREMENT);
        JsonNode report = new ObjectMapper().readTree(run.out());
        assertThat(report.get("thresholds"))
                .hasSize(2)
                .allMatch(threshold -> threshold.get("passed").asBoolean());
        assertThat(report.at("/clients/joined").asInt()).isOne();
        assertThat(heard)
                .containsExactly(
                        "POST /login {\"user\":\"A \\\"da\\\"\",\"id\":0}",
                        "POST /login?with=t0ken%2F7 password=p%26ss%3Dw0rd",
                        "{\"type\":\"join\",\"token\":\"t0ken/7\"}");
        assertThat(run.toString()).doesNotContain("t0ken", "w0rd");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            denied | token       | 10s   | was answered with HTTP 401
            page   | token       | 10s   | got an answer that is not JSON
            login  | session.tkn | 10s   | got an answer with nothing to save at 'session.tkn'
            huge   | token       | 10s   | failed: the answer is longer than 1MiB
            silent | token       | 200ms | got no answer in 200ms
            """)
    void aFailedLoginIsNamedAndTheClientDoesNotConnect(String route, String path, String timeout, String reason)
            throws IOException {
        Invocation run = load(
                "- {http: {url: ACCOUNTS/%s}, save: {token: %s}, timeout: %s}".formatted(route, path, timeout),
                "--json");

        assertThat(run.exit()).as(run.toString()).isEqualTo(Exit.INVALID_MEASUREMENT);
        assertThat(run.out()).contains("1 of 1 clients never joined (the http step on line 7 " + reason);
    }

    @Test
    void aLoginIsReadDespiteABrowsersHeadersAndAByteOrderMark() throws IOException {
        Invocation run = load("""
                - {http: {url: ACCOUNTS/marked, headers: {Accept-Encoding: "gzip, br"}}, save: {token: token}}
                - send: hello
                """);

        assertThat(heard).as(run.toString()).containsExactly("GET /marked ", "hello");
    }

    @Test
    void aHeaderThatNothingFillsIsRefusedBeforeTheRun() throws IOException {
        Invocation run = load("- {http: {url: ACCOUNTS/login}, save: {tokne: session.token}}");

        assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
        assertThat(run.err()).contains("Nothing fills '${token}'. Did you mean 'tokne'?");
        assertThat(heard).isEmpty();
    }

    private void route(String path, int status, String body) {
        accounts.createContext(path, exchange -> {
            try (exchange) {
                heard.add(exchange.getRequestMethod() + " " + exchange.getRequestURI() + " "
                        + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                if (exchange.getRequestHeaders().containsKey("Accept-Encoding")) {
                    heard.add("an offer of compression");
                }
                exchange.getResponseHeaders().add("Set-Cookie", LONG_COOKIE);
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        });
    }

    private Invocation load(String steps, String... flags) throws IOException {
        Path scenario = Files.writeString(
                folder.resolve("run.yaml"),
                """
                protocol: json
                data: players.csv
                headers: {Authorization: "Bearer ${token}"}
                cohorts:
                  players:
                    steps:
                """
                        + steps.replace(
                                        "ACCOUNTS",
                                        "http://127.0.0.1:"
                                                + accounts.getAddress().getPort())
                                .indent(6));
        try (Impostor game = new Impostor(call -> call.answer("404 Not Found", ""), call -> {
            if (call.asksFor("/play/0?as=A%20%22da%22 ") && call.hasHeader("Authorization: Bearer t0ken/7")) {
                heard.add(new String(call.upgrade("Set-Cookie: " + LONG_COOKIE).await(TEXT), UTF_8));
                call.frame(TEXT, "{\"type\": \"joined\"}".getBytes(UTF_8));
            }
        })) {
            Stream<String> line = Stream.of(
                    "loadgen",
                    game.url("ws") + "/play/${client}?as=${name}",
                    "--scenario=" + scenario,
                    "--clients=1",
                    "--duration=2s");
            return Invocation.of(Stream.concat(line, Stream.of(flags)).toArray(String[]::new));
        }
    }
}
