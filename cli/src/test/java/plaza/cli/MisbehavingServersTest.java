package plaza.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import plaza.cli.Impostor.Call;
import plaza.cli.Impostor.Script;
import plaza.cli.process.Exit;
import plaza.engine.api.WorldSettings;
import plaza.engine.internal.wire.CatalogCodec;
import plaza.engine.internal.wire.Echo;
import plaza.engine.internal.wire.Features;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.server.Server;
import plaza.loadgen.spec.worlds.Town;

/** The generator against servers that are broken, or are not plaza. A run of ten minutes must see that and end. */
class MisbehavingServersTest {
    private static final int BINARY = 0x82;
    private static final int FIRST_FRAGMENT = 0x02;
    private static final int MIDDLE_FRAGMENT = 0x00;
    private static final int LAST_FRAGMENT = 0x80;
    private static final int CLOSE = 0x88;
    private static final int PATIENCE_SECONDS = 90;
    private static final String OK = "HTTP/1.1 200 OK\r\n";
    private static final Script NOT_FOUND = call -> call.answer("404 Not Found", "");
    private static final Script SILENCE = call -> {};

    private static String catalog;
    private static String stats;
    private static byte[] welcome;

    @BeforeAll
    static void learnWhatARealServerSays() throws IOException {
        try (Server server = Server.of(Town.standard())
                        .settings(new WorldSettings(1, 10, null, null))
                        .port(0)
                        .start();
                InputStream body = URI.create("http://127.0.0.1:" + server.port() + "/catalog")
                        .toURL()
                        .openConnection(Proxy.NO_PROXY)
                        .getInputStream()) {
            JsonNode json = new ObjectMapper().readTree(body);
            catalog = json.toString();
            stats = server.statsJson();
            byte[] encoded = Base64.getDecoder().decode(json.get("encoded").asText());
            welcome =
                    new Welcome(new Echo(), 1, false, "again", -1, CatalogCodec.read(encoded), Features.NONE).toBytes();
        }
    }

    /** The runs all start at once, so they wait out their deadlines together. */
    @TestFactory
    List<DynamicTest> eachEndsTheRunWithItsCause() {
        Script page = call -> call.answer("200 OK", "<html>");
        Script mail = call -> call.text("220 ready\r\n");
        Script echo = call -> call.upgrade().frame(BINARY, call.await(BINARY));
        Script nonsense = call -> welcomed(call).frame(BINARY, new byte[] {99});

        String tooLong = "longer than any of plaza's";
        return List.of(
                trouble("a web server", "ws", page, page, "upgrade with HTTP 200 OK"),
                trouble("a web server on tcp://", "tcp", page, page, tooLong),
                trouble("a mail server", "ws", mail, mail, "does not speak HTTP"),
                trouble("a WebSocket echo", "ws", NOT_FOUND, echo, "a message that plaza does not know"),
                trouble("a server that says nothing", "ws", SILENCE, SILENCE, "does not answer"),
                trouble(
                        "a server of text",
                        "ws",
                        NOT_FOUND,
                        call -> call.upgrade().hex("810141"),
                        "sent text"),
                trouble("headers that trickle", "ws", call -> call.text(OK).repeat("a: b\r\n", 50), page, "HTTP 200"),
                trouble(
                        "a body that trickles",
                        "ws",
                        call -> call.text(OK + "\r\n[").repeat("1,", 50),
                        page,
                        "HTTP 200"),
                trouble(
                        "a body with no end",
                        "ws",
                        call -> call.text(OK + "\r\n[").repeat("1,".repeat(50_000), 0),
                        page,
                        "HTTP 200"),
                trouble(
                        "a newer protocol",
                        "ws",
                        routes(catalog.replace("\"protocol\":1", "\"protocol\":2"), stats),
                        SILENCE,
                        "speaks protocol 2"),
                trouble(
                        "a welcome cut short",
                        "ws",
                        NOT_FOUND,
                        call -> hello(call).frame(BINARY, Arrays.copyOf(welcome, welcome.length / 2)),
                        "1007"),
                invalid("routes but no sessions", routes(catalog, stats), echo, "never joined (1002"),
                invalid("an unknown message", routes(catalog, stats), nonsense, "breach of the protocol (1002"),
                invalid("an empty message", NOT_FOUND, call -> welcomed(call).hex("8200"), "protocol (1007"),
                invalid(
                        "a welcome in fragments, then nonsense",
                        NOT_FOUND,
                        call -> welcomedInFragments(call).frame(BINARY, new byte[] {99}),
                        "breach of the protocol (1002"),
                invalid("fragments with no end", NOT_FOUND, MisbehavingServersTest::sendEndlessFragments, tooLong),
                invalid("a masked frame", NOT_FOUND, call -> welcomed(call).hex("82810000000001"), "framing is broken"),
                invalid(
                        "a frame of terabytes",
                        NOT_FOUND,
                        call -> welcomed(call).hex("827f0000010000000000"),
                        tooLong),
                invalid("a bad catalog", routes("{\"encoded\":\"AAAA\"}", "[]"), nonsense, "is not plaza's"),
                invalid("statistics of the wrong types", routes(catalog, """
                                {"closed_count": 0, "tick_rate_hz": 20, "options": [1], "counters": 3, "closes": {"x": []},
                                 "pools": {"frame": 1}, "tick_time": {"hdr": "AAAA"}, "cpu_seconds": 1e999, "world": {},
                                 "closed": [7, {"id": 1, "stall_number": 1, "stall_ms": 1e300}], "stalled": "all"}"""), nonsense, "breach of the protocol"));
    }

    @Test
    void aServerThatKeepsRfc6455ButSendsNoFrameGivesNoValidReport() throws Exception {
        CompletableFuture<byte[]> pong = new CompletableFuture<>();
        CompletableFuture<byte[]> close = new CompletableFuture<>();
        Script script = call -> {
            hello(call)
                    .frame(0x02, Arrays.copyOf(welcome, 9))
                    .frame(0x89, "there?".getBytes(UTF_8))
                    .frame(0x80, Arrays.copyOfRange(welcome, 9, welcome.length));
            pong.complete(call.await(0x8A));
            close.complete(call.frame(CLOSE, new byte[] {0x03, (byte) 0xF0}).await(CLOSE));
        };
        try (Impostor server = new Impostor(NOT_FOUND, script)) {
            Invocation run = Invocation.of("loadgen", server.url("ws"), "--clients=1", "--duration=2s", "--json");

            assertThat(run.exit()).isEqualTo(Exit.INVALID_MEASUREMENT);
            assertThat(run.out()).contains("no frame came", "threw out 1 client");
            assertThat(pong.get(PATIENCE_SECONDS, SECONDS)).asString(UTF_8).isEqualTo("there?");
            assertThat(close.get(PATIENCE_SECONDS, SECONDS)).containsExactly(0x03, 0xF0);
        }
    }

    @Test
    void aCapacitySearchKeepsItsTrialsWhenTheServerTurnsItAway() throws IOException {
        AtomicBoolean hasHadSession = new AtomicBoolean();
        String refusal = String.join(
                "\r\n",
                "401 Unauthorized",
                "WWW-Authenticate: Bearer",
                "Content-Type: text/plain; charset=utf-8",
                "Cache-Control: no-store",
                "X-Content-Type-Options: nosniff");
        Script routes = call -> call.answer(hasHadSession.get() ? refusal : "404 Not Found", "");
        Script sessions = call -> {
            hasHadSession.set(true);
            welcomed(call).hex("8200");
        };
        try (Impostor server = new Impostor(routes, sessions)) {
            Invocation run =
                    Invocation.of("capacity", server.url("ws"), "--clients=4", "--threshold=rebuilds==0", "--json");

            assertThat(run.exit()).as(run.err()).isEqualTo(Exit.INVALID_MEASUREMENT);
            assertThat(run.out()).contains("The search ended early", "breach of the protocol");
        }
    }

    private static Script routes(String catalogBody, String statsBody) {
        return call -> call.answer("200 OK", call.asksFor("/stats") ? statsBody : catalogBody);
    }

    private static Call hello(Call call) throws Exception {
        call.upgrade().await(BINARY);
        return call;
    }

    private static Call welcomedInFragments(Call call) throws Exception {
        return hello(call)
                .frame(FIRST_FRAGMENT, Arrays.copyOf(welcome, 9))
                .frame(LAST_FRAGMENT, Arrays.copyOfRange(welcome, 9, welcome.length));
    }

    private static void sendEndlessFragments(Call call) throws Exception {
        welcomed(call).frame(FIRST_FRAGMENT, new byte[0]);
        while (true) {
            call.frame(MIDDLE_FRAGMENT, new byte[60_000]);
        }
    }

    private static Call welcomed(Call call) throws Exception {
        return hello(call).frame(BINARY, welcome);
    }

    private static DynamicTest trouble(String what, String scheme, Script routes, Script sessions, String cause) {
        return expect(what, scheme, routes, sessions, Exit.TROUBLE, cause);
    }

    private static DynamicTest invalid(String what, Script routes, Script sessions, String cause) {
        return expect(what, "ws", routes, sessions, Exit.INVALID_MEASUREMENT, cause);
    }

    private static DynamicTest expect(
            String what, String scheme, Script routes, Script sessions, int exit, String cause) {
        FutureTask<Invocation> running = new FutureTask<>(() -> {
            try (Impostor server = new Impostor(routes, sessions)) {
                return Invocation.of("loadgen", server.url(scheme), "--clients=1", "--duration=10m", "--json");
            }
        });
        new Thread(running).start();
        return dynamicTest(what, () -> {
            Invocation run = running.get(PATIENCE_SECONDS, SECONDS);

            assertThat(run.exit()).as("%s: %s", what, run.err()).isEqualTo(exit);
            assertThat(exit == Exit.TROUBLE ? run.err() : run.out()).as(what).contains(cause);
            assertThat(run.err()).as(what).doesNotContain("Internal error");
        });
    }
}
