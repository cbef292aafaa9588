package plaza.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loads a server that says what real Socket.IO servers say. */
@Execution(CONCURRENT)
class SocketIoServersTest {
    private static final int TEXT = 0x81;
    private static final int BINARY = 0x82;
    private static final int CLOSE = 0x88;
    private static final String HANDSHAKE =
            "0{\"sid\":\"e\",\"upgrades\":[],\"pingInterval\":25000,\"pingTimeout\":20000}";
    private static final String PLACEHOLDER = "{\"_placeholder\":true,\"num\":0}";

    private final List<String> heard = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @Test
    void stepsEmitAndAcknowledgeInANamespaceUntilTheServerDisconnectsThem() throws IOException {
        JsonNode report = report(load("""
                path: live
                auth: {name: "player-${client}"}
                cohorts:
                  players:
                    steps:
                      - send: {event: move, args: [1, 2], ack: "${seq}"}
                        await: {ack: "${seq}", data: ok}
                        metric: move_ack
                      - listen: {event: photo}
                        save: {id: callback, file: data}
                        send: {callback: "${id}", data: "${file}"}
                """, call -> {
            if (call.asksFor("/live/?EIO=4&transport=websocket ")) {
                exchange(call.upgrade(), HANDSHAKE);
                exchange(call, "40/chat,{\"sid\":\"s\"}");
                exchange(call, "43/other,1[\"ok\"]", "2");
                send(call, "43/chat,1[\"ok\"]", "451-/chat,1[\"photo\"," + PLACEHOLDER + "]")
                        .frame(BINARY, "jpeg".getBytes(UTF_8));
                hear(call, TEXT);
                hear(call, BINARY);
                send(call, "41/chat,");
            }
        }));

        assertThat(heard)
                .containsExactly(
                        "40/chat,{\"name\":\"player-0\"}",
                        "42/chat,1[\"move\",1,2]",
                        "3",
                        "461-/chat,1[" + PLACEHOLDER + "]",
                        "jpeg");
        assertThat(report.at("/histograms/move_ack/count").asInt()).isOne();
        assertThat(report.at("/histograms/move_ack/open").asInt()).isZero();
        assertThat(report.at("/counters/messages").asInt()).isEqualTo(3);
        assertThat(report.at("/counters/messages_sent").asInt()).isEqualTo(2);
        assertThat(report.at("/clients/closed/1000").asInt()).isOne();
    }

    @Test
    void aClientThatGetsNoPingReconnectsAndAsksForItsSession() throws IOException {
        Path tokens = Files.writeString(folder.resolve("tokens"), "sesame\n");
        load(
                "",
                call -> {
                    if (heard.isEmpty()) {
                        // All at once, since the client waits for only half a second.
                        exchange(
                                call.upgrade(),
                                "0{\"pingInterval\":250,\"pingTimeout\":250}",
                                "40/chat,{\"sid\":\"s\",\"pid\":\"p\"}",
                                "42/chat,[\"tick\",\"o1\"]");
                    } else {
                        exchange(call.upgrade(), HANDSHAKE);
                        exchange(call, "40/chat,{\"sid\":\"s\"}");
                        call.frame(CLOSE, call.await(CLOSE));
                    }
                },
                "--tokens=" + tokens,
                "--duration=5s");

        assertThat(heard)
                .containsExactly(
                        "40/chat,{\"token\":\"sesame\"}",
                        "40/chat,{\"pid\":\"p\",\"offset\":\"o1\",\"token\":\"sesame\"}",
                        "41/chat,");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            44/chat,{"message":"no\\u001b"} | connect_error in the namespace '/chat': 'no
            40                              | the server runs Socket.IO 2 or older
            hello                           | not Engine.IO's
            """)
    void aClientThatCannotJoinSaysWhy(String answer, String reason) throws IOException {
        Invocation run = load("", call -> {
            if (call.asksFor("/socket.io/?EIO=4&transport=websocket") && call.hasHeader("Upgrade: websocket")) {
                send(call.upgrade(), HANDSHAKE, answer);
            } else {
                call.answer("400 Bad Request", "");
            }
        });

        assertThat(run.out() + run.err()).contains(reason).doesNotContain("\033");
    }

    @ParameterizedTest
    @CsvSource({"socketio, forbids the websocket transport", "json, Use --protocol socketio"})
    void aServerThatOnlyPollsIsToldApart(String protocol, String advice) throws IOException {
        Invocation run = load(
                "",
                call -> call.answer(
                        "400 Bad Request",
                        call.asksFor("/socket.io/") ? "{\"code\":0,\"message\":\"Transport unknown\"}" : ""),
                "--protocol=" + protocol);

        assertThat(run.err()).contains(advice);
    }

    @Test
    void aPlainWebSocketServerGetsJsonSuggested() throws IOException {
        assertThat(load("", call -> send(call.upgrade(), "{\"type\":\"hello\"}"))
                        .err())
                .contains("not Engine.IO's handshake", "Use --protocol json");
    }

    private void exchange(Impostor.Call call, String... texts) throws IOException {
        hear(send(call, texts), TEXT);
    }

    private void hear(Impostor.Call call, int frameType) throws IOException {
        heard.add(new String(call.await(frameType), UTF_8));
    }

    private static Impostor.Call send(Impostor.Call call, String... texts) throws IOException {
        for (String text : texts) {
            call.frame(TEXT, text.getBytes(UTF_8));
        }
        return call;
    }

    private Invocation load(String scenario, Impostor.Script script, String... flags) throws IOException {
        Path file = Files.writeString(
                folder.resolve("run.yaml"), "protocol: socketio\nclients: 1\nduration: 2s\n" + scenario);
        try (Impostor server = new Impostor(script, script)) {
            Stream<String> line = Stream.of("loadgen", server.url("http") + "/chat", "--scenario=" + file, "--json");
            return Invocation.in(Map.of(), Stream.concat(line, Stream.of(flags)).toArray(String[]::new));
        }
    }

    private static JsonNode report(Invocation run) throws IOException {
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return new ObjectMapper().readTree(run.out());
    }
}
