package plaza.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.cli.process.Exit;
import plaza.engine.internal.capture.CaptureReader;
import plaza.loadgen.api.Connection;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.WebSocketProtocol;

/** Captures runs against servers that are not plaza, over real sockets. */
class OtherServersCaptureTest {
    private static final int TEXT = 0x81;
    private static final int BINARY = 0x82;
    private static final int CLOSE = 0x88;

    /** Two clients of a Colyseus 0.18 room. One sends moves, and the other drops its connection. */
    private static final String FIXTURE = "src/test/resources/format-2.capture";

    private static final String SCENARIO = """
            protocol: json
            data: players.csv
            headers: {X-Key: "Bearer PLANTED-header"}
            cohorts:
              players:
                steps:
                  - send: {type: join, code: "${code}", password: zq7}
                    await: {type: joined}
                    save: {token: pass}
                    metric: join_reply
                  - send: {type: ask, with: "${token}"}
                    await: {type: never}
                    timeout: 20ms
                    metric: lost_reply
            """;

    private static final String SAVES_DATA =
            "cohorts: {players: {steps: [{await: {data: never}, metric: reply, save: {token: data}}]}}";

    @TempDir
    Path folder;

    /** Logs in over HTTP, and then says what it was given in bytes. */
    public static final class LoggingIn implements WebSocketProtocol {
        private String pass = "";

        @Override
        public void connect(Connection connection) {
            connection.request("POST", "/login", Map.of(), "", reply -> {
                pass = reply.body();
                connection.open();
            });
        }

        @Override
        public void onOpen(Connection connection) {
            connection.sendBytes(("\1" + pass + connection.login()).getBytes(UTF_8));
            connection.joined();
        }

        @Override
        public void send(Connection connection, Message message) {}
    }

    @Test
    void aReplayGivesTheRunsFiguresAndNoSecretIsAnywhereInTheCapture() throws IOException {
        Files.writeString(folder.resolve("players.csv"), "code\nPLANTED-own\nPLANTED-neighbours\n");
        Path scenario = Files.writeString(folder.resolve("scenario.yaml"), SCENARIO);

        JsonNode run = load(
                call -> {
                    call.upgrade().frame(TEXT, call.await(TEXT));
                    send(call, "{\"type\":\"joined\",\"pass\":\"PLANTED-saved\"}")
                            .await(TEXT);
                    send(call, "\033[2J é PLANTED-neighbours PLANTED-header PLANTED-query")
                            .frame(CLOSE, "\020\001PLANTED-own".getBytes(UTF_8));
                },
                "--scenario=" + scenario);

        assertReplayGives(run);
        assertThat(run.at("/histograms/join_reply/count").asInt()).isOne();
        assertThat(contents()).contains("joined").doesNotContain("PLANTED", "zq7");
        assertThat(Invocation.of("capture", "dump", capture(), "--kind=received,sample")
                        .out())
                .contains(
                        "received bytes=40 message={\"type\":\"joined\",\"pass\":\"*", "sample name=join_reply", " é *")
                .doesNotContain("\033", " sent ");
        assertThat(Invocation.of("replay", capture(), "--threshold=join_reply.count==2")
                        .out())
                .contains("join_reply.count==2");
    }

    @Test
    void aProtocolOfTheUsersOwnReplaysWithoutItsCodeOrItsLogin() throws IOException {
        Path tokens = Files.writeString(folder.resolve("tokens"), "PLANTED-login\n");

        JsonNode run = load(
                call -> {
                    if (call.postsTo("/login")) {
                        call.answer("200 OK", "PLANTED-answer");
                    } else {
                        call.upgrade().frame(BINARY, call.await(BINARY)).frame(CLOSE, call.await(CLOSE));
                    }
                },
                "--protocol=class:" + LoggingIn.class.getName(),
                "--tokens=" + tokens);

        assertReplayGives(run);
        assertThat(contents()).doesNotContain("PLANTED");
        assertThat(Invocation.of("capture", "dump", capture()).out()).contains("received bytes=28 hex=012a");
    }

    @Test
    void anHttpStepsFiguresAndFailuresAreReplayedAndWhatItSaidAndHeardIsNot() throws IOException {
        Path scenario = Files.writeString(folder.resolve("scenario.yaml"), """
        protocol: json
        cohorts:
          players:
            steps:
              - http: {method: POST, url: "/login/${client}", body: {word: PLANTED-body}}
                save: {pass: pass}
                metric: login_time
              - send: {pass: "${pass}", word: PLANTED-body}
        """);

        JsonNode run = load(
                call -> {
                    if (call.postsTo("/login/0")) {
                        call.answer("200 OK", "{\"pass\":\"PLANTED-answer\"}");
                    } else if (call.postsTo("/login/1")) {
                        call.answer("401 Unauthorized", "PLANTED-refusal");
                    } else {
                        call.upgrade().frame(TEXT, call.await(TEXT)).frame(CLOSE, call.await(CLOSE));
                    }
                },
                "--scenario=" + scenario,
                "--clients=2");

        assertReplayGives(run);
        assertThat(run.at("/clients/refused").asInt()).isOne();
        assertThat(run.at("/histograms/login_time/count").asInt()).isEqualTo(2);
        assertThat(contents()).doesNotContain("PLANTED");
    }

    @Test
    void socketIosEventsAreDecodedAndItsHandshakesAreMasked() throws IOException {
        Path scenario = Files.writeString(
                folder.resolve("scenario.yaml"), "protocol: socketio\nauth: {user: zq7}\n" + SAVES_DATA);

        JsonNode run = load(
                call -> {
                    send(call.upgrade(), "0{\"sid\":\"PLANTED-sid\",\"pingInterval\":9000,\"pingTimeout\":9000}")
                            .await(TEXT);
                    send(call, "40{\"sid\":\"PLANTED-socket\",\"pid\":\"PLANTED-pid\"}");
                    send(call, "42[\"pass\",\"PLANTED-saved\"]");
                    send(call, "451-3[\"photo\",{\"_placeholder\":true,\"num\":0}]")
                            .frame(BINARY, new byte[] {1, 2, 3})
                            .frame(CLOSE, call.await(CLOSE));
                },
                "--scenario=" + scenario);

        assertReplayGives(run);
        assertThat(contents()).doesNotContain("PLANTED", "zq7");
        assertThat(Invocation.of("capture", "dump", capture(), "--json").out())
                .contains("\"message\":{\"event\":\"photo\",\"callback\":3,\"args\":[\"AQID\"]}");
    }

    @Test
    void aRoomsSeatTokensAndJoinOptionsAreMasked() throws IOException {
        Path scenario = Files.writeString(
                folder.resolve("scenario.yaml"),
                "protocol: colyseus\nroom: town\njoin_options: {code: PLANTED-option}\n" + SAVES_DATA);

        JsonNode run = load(
                call -> {
                    if (call.postsTo("/matchmake/joinOrCreate/town?key=PLANTED-query")) {
                        call.answer("200 OK", "{\"sessionId\":\"PLANTED-seat\",\"roomId\":\"r\",\"processId\":\"p\"}");
                        return;
                    }
                    call.upgrade();
                    for (String message : List.of(
                            "\n\015PLANTED-again\4none",
                            "\r\241a\255PLANTED-saved",
                            "\r\241b\201\243jwt\243zq7",
                            "\r\241c\222\256PLANTED-option\254PLANTED-seat")) {
                        call.frame(BINARY, message.getBytes(StandardCharsets.ISO_8859_1));
                    }
                    call.frame(CLOSE, call.await(CLOSE));
                },
                "--scenario=" + scenario);

        assertReplayGives(run);
        assertThat(contents()).doesNotContain("PLANTED", "zq7");
        assertThat(Invocation.of("capture", "dump", capture()).out())
                .contains("message={\"type\":\"b\",\"data\":{\"jwt\":\"***\"}}", "{\"type\":\"c\",\"data\":[\"*");
    }

    @Test
    void aKeptCaptureOfARoomIsDecodedIntoItsMirrorsAgain() throws IOException {
        JsonNode counters = json(Invocation.of("replay", FIXTURE, "--json")).get("counters");

        assertThat(counters)
                .isEqualTo(new ObjectMapper().readTree(new File("src/test/resources/format-2.counters.json")));
        assertThat(Invocation.of("capture", "verify", FIXTURE).exit()).isEqualTo(Exit.OK);
        assertThat(json(Invocation.of("capture", "info", FIXTURE, "--json")).get("messages"))
                .isEqualTo(counters.get("messages"));
        assertThat(Invocation.of("capture", "dump", FIXTURE).out())
                .contains("opcode=full_state", "message={\"type\":\"move\",\"data\":{")
                .doesNotContain(" state=");
        assertThat(Invocation.of("capture", "dump", FIXTURE, "--kind=state")
                        .out()
                        .lines())
                .hasSize(counters.get("frames").asInt())
                .allMatch(line -> line.contains("\"walkers\":{\"w0\":{\"x\":"));
    }

    @ParameterizedTest
    @CsvSource({
        "replay --engine, plaza loadgen",
        "replay --playout-delay=1s, only on a capture of plaza's own protocol",
        "replay --threshold=frame_latency.p99<1s, frame_latency",
        "capture dump --records, --kind state",
        "diff " + FIXTURE + ", plaza compare"
    })
    void whatCannotWorkSaysWhy(String command, String hint) {
        Invocation refused = Invocation.of((command + " " + FIXTURE).split(" "));

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains(hint);
    }

    private JsonNode load(Impostor.Script script, String... flags) throws IOException {
        try (Impostor server = new Impostor(script, script)) {
            List<String> line = new ArrayList<>(
                    List.of("loadgen", server.url("ws") + "/?key=PLANTED-query", "--json", "--capture=" + capture()));

            line.addAll(List.of(flags));
            return json(
                    Invocation.in(Map.of("PLAZA_DURATION", "1s", "PLAZA_CLIENTS", "1"), line.toArray(String[]::new)));
        }
    }

    private void assertReplayGives(JsonNode run) throws IOException {
        JsonNode replay = json(Invocation.of("replay", capture(), "--json"));
        Stream.of(run, replay).forEach(report -> ((ObjectNode) report.get("histograms")).remove("generator_lag"));
        assertThat(run.at("/counters/messages").asInt()).isPositive();
        for (String part : List.of("clients", "counters", "histograms", "closes")) {
            assertThat(replay.get(part)).as(part).isEqualTo(run.get(part));
        }
    }

    /** Every payload, decompressed, and the header and the trailer. */
    private String contents() {
        StringBuilder all = new StringBuilder();
        try (CaptureReader reader = CaptureReader.open(Path.of(capture()))) {
            reader.forEach(event -> all.append(new String(event.bytes(), event.offset(), event.length(), UTF_8)));
            return all.append(reader.facts()).toString();
        }
    }

    private String capture() {
        return folder.resolve("run.capture").toString();
    }

    private static Impostor.Call send(Impostor.Call call, String text) throws IOException {
        return call.frame(TEXT, text.getBytes(UTF_8));
    }

    private static JsonNode json(Invocation run) throws IOException {
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return new ObjectMapper().readTree(run.out());
    }
}
