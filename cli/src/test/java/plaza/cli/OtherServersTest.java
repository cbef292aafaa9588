package plaza.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.cli.process.Exit;
import plaza.loadgen.api.Bot;
import plaza.loadgen.api.Connection;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.Player;
import plaza.loadgen.api.WebSocketProtocol;

/** Loads servers that are not plaza, over real sockets. */
@Execution(CONCURRENT)
class OtherServersTest {
    private static final int TEXT = 0x81;
    private static final int BINARY = 0x82;
    private static final int COMPRESSED_TEXT = 0xC1;
    private static final int CLOSE = 0x88;
    private static final int PING = 0x89;
    private static final int PONG = 0x8A;
    private static final String DEFLATE = "Sec-WebSocket-Extensions: permessage-deflate";
    private static final String JSON = "--protocol=json";
    private static final String TANKS = "--protocol=../examples/protocols/Tanks.java";
    private static final String DRIVER = "--bot=../examples/protocols/Driver.java";

    /** Sends back whatever it hears, in the form in which it came. */
    public static final class Parrot implements Bot {
        @Override
        public void onMessage(Player me, Message message) {
            me.count(message.isRaw() ? "raw" : "trees");
            me.send(message);
        }
    }

    /** Follows its server, whose close says that it has moved. */
    public static final class Moving implements WebSocketProtocol {
        private boolean hasMoved;

        @Override
        public void onClosed(int code, String reason) {
            hasMoved = code == 4321 && reason.equals("moved");
        }

        @Override
        public boolean shouldReconnect(int code, String reason) {
            return reason.equals("moved");
        }

        @Override
        public boolean isResumed() {
            return hasMoved;
        }

        @Override
        public void send(Connection connection, Message message) {}
    }

    public static final class ResumeCounter implements Bot {
        @Override
        public void onReconnect(Player me, boolean isResumed) {
            me.count("resumes", isResumed ? 1 : 0);
        }
    }

    public static final class Faulty implements WebSocketProtocol {
        @Override
        public void onBytes(Connection connection, ByteBuffer bytes) {
            bytes.getLong();
        }

        @Override
        public void send(Connection connection, Message message) {}
    }

    @Test
    void aBotHearsAndSendsJsonRawTextAndBytesAndAPingIsAnswered() throws IOException {
        List<String> heard = new CopyOnWriteArrayList<>();
        JsonNode report = report(load(
                call -> {
                    call.upgrade();
                    for (String text : List.of("{\"a\": [1, 2.5, null, \"é\"]}", "{} not JSON")) {
                        heard.add(new String(
                                call.frame(TEXT, text.getBytes(UTF_8)).await(TEXT), UTF_8));
                    }
                    heard.add(
                            new String(call.frame(BINARY, "42".getBytes(UTF_8)).await(BINARY), UTF_8));
                    heard.add(new String(call.frame(PING, "hi".getBytes(UTF_8)).await(PONG), UTF_8));
                    call.frame(CLOSE, call.await(CLOSE));
                },
                JSON,
                "--bot=class:" + Parrot.class.getName()));

        assertThat(heard).containsExactly("{\"a\":[1,2.5,null,\"é\"]}", "{} not JSON", "42", "hi");
        assertThat(counters(report))
                .containsEntry("messages", 3L)
                .containsEntry("messages_sent", 3L)
                .containsEntry("bytes", 40L)
                .containsEntry("trees", 1L)
                .containsEntry("raw", 2L)
                .doesNotContainKeys("frames", "divergences");
        assertThat(report.get("histograms").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("message_gap", "join_time", "generator_lag");
        assertThat(report.at("/histograms/message_gap/count").asInt()).isEqualTo(2);
    }

    @Test
    void aSubprotocolAndCompressionAreOfferedAsABrowserWouldAndThenUsed() throws IOException {
        String message = "{\"text\":\"" + "la".repeat(2000) + "\"}";
        List<String> heard = new CopyOnWriteArrayList<>();
        JsonNode report = report(load(
                call -> {
                    if (call.hasHeader("Sec-WebSocket-Protocol: chat.v2, chat.v1")
                            && call.hasHeader(DEFLATE + "; client_max_window_bits")) {
                        call.upgrade("Sec-WebSocket-Protocol: chat.v1", DEFLATE);
                        // The second refers back to the first.
                        Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION, true);
                        for (int i = 0; i < 2; i++) {
                            heard.add(inflate(call.frame(COMPRESSED_TEXT, deflate(deflater, message.getBytes(UTF_8)))
                                    .await(COMPRESSED_TEXT)));
                        }
                        call.frame(CLOSE, call.await(CLOSE));
                    }
                },
                JSON,
                "--subprotocol=chat.v2,chat.v1",
                "--bot=class:" + Parrot.class.getName()));

        assertThat(heard).containsExactly(message, message);
        assertThat(counters(report).get("bytes")).isLessThan(200);
    }

    @Test
    void aClientComesBackAfterARestartAndTheCloseIsCountedByItsCode() throws IOException {
        JsonNode report =
                report(load(onConnection(1, OtherServersTest::greetAndRestart, OtherServersTest::greetAndStay), JSON));

        assertThat(report.at("/clients/closed/1012").asInt()).isEqualTo(1);
        assertThat(counters(report)).containsEntry("reconnects", 1L).containsEntry("messages", 2L);
        assertThat(report.at("/client_time_us/disconnected").asLong()).isGreaterThan(100_000);
    }

    static Stream<Arguments> breaches() {
        byte[] bomb = deflate(new Deflater(Deflater.BEST_COMPRESSION, true), new byte[50 << 20]);
        return Stream.of(
                breach(
                        "1007, the server sent text that is not UTF-8",
                        call -> call.upgrade().hex("8102c328")),
                breach(
                        "1002, the server's framing is broken",
                        call -> call.upgrade().hex("ffffffffffffffffffff")),
                breach(
                        "1009, the server sent a message of more than 1MiB",
                        call -> call.upgrade().hex("827f0000010000000000")),
                breach(
                        "1009, the server sent a message of more than 1MiB",
                        call -> call.upgrade(DEFLATE).frame(COMPRESSED_TEXT, bomb)),
                breach(
                        "1007, the server sent a message that does not inflate",
                        call -> call.upgrade(DEFLATE).hex("c102ffff")),
                breach(
                        "1002, the server compressed a message without agreeing to",
                        call -> call.upgrade().hex("c10100")));
    }

    @ParameterizedTest
    @MethodSource("breaches")
    void aServerThatBreaksTheRulesOrALimitMakesTheRunInvalid(Impostor.Script script, String reason) throws IOException {
        Invocation run = load(script, JSON);

        assertThat(run.exit()).as(run.toString()).isEqualTo(Exit.INVALID_MEASUREMENT);
        assertThat(report(run).get("invalid_reasons").toString()).contains(reason);
    }

    @Test
    void anAnswerToTheOfferOfCompressionThatABrowserWouldRefuseIsRefused() throws IOException {
        Invocation run = load(call -> call.upgrade(DEFLATE + "; server_max_window_bits=16"), JSON, "--duration=300ms");

        assertThat(run.err()).contains("a window or an option that deflate does not have");
    }

    @Test
    void aClientWhoseUpgradeIsForbiddenIsRefusedAndDoesNotTryAgain() throws IOException {
        JsonNode report = report(load(call -> call.answer("403 Forbidden", ""), JSON));

        assertThat(report.at("/clients/refused").asInt()).isEqualTo(1);
        assertThat(report.get("invalid_reasons").toString()).contains("HTTP 403");
    }

    @Test
    void aClientThatIsRefusedWhenItComesBackMakesTheRunInvalid() throws IOException {
        JsonNode report = report(load(
                onConnection(1, OtherServersTest::greetAndRestart, call -> call.answer("403 Forbidden", "")), JSON));

        assertThat(report.at("/clients/refused").asInt()).isEqualTo(1);
        assertThat(report.get("invalid_reasons").toString()).contains("refused 1 client that came back", "HTTP 403");
    }

    @Test
    void aClientThatIsRefusedAtFirstAndAdmittedInALaterStageDidNotComeBack(@TempDir Path folder) throws IOException {
        Path scenario = Files.writeString(folder.resolve("twice.yaml"), """
                stages:
                  - {duration: 1ms, clients: 1}
                  - {duration: 1s, clients: 1}
                  - {duration: 1ms, clients: 2}
                  - {duration: 2s, clients: 2}
                  - {duration: 1ms, clients: 1}
                  - {duration: 100ms, clients: 1}
                  - {duration: 1ms, clients: 2}
                  - {duration: 2s, clients: 2}
                """);
        Impostor.Script sessions = onConnection(
                2,
                call -> call.answer("403 Forbidden", ""),
                call -> call.upgrade().frame(CLOSE, call.await(CLOSE)));
        try (Impostor server = new Impostor(call -> call.answer("404 Not Found", ""), sessions)) {
            JsonNode report = report(
                    Invocation.in(Map.of(), "loadgen", server.url("ws"), JSON, "--scenario=" + scenario, "--json"));

            assertThat(report.at("/clients/refused").asInt()).isOne();
            assertThat(report.at("/clients/joined").asInt()).isEqualTo(2);
            assertThat(report.get("invalid_reasons").toString()).doesNotContain("came back");
        }
    }

    @Test
    void aProtocolOfOnesOwnHearsEachCloseAndDecidesOnReconnectsAndResumes() throws IOException {
        byte[] moved = ByteBuffer.allocate(7)
                .putShort((short) 4321)
                .put("moved".getBytes(UTF_8))
                .array();
        JsonNode report = report(load(
                onConnection(
                        1,
                        call -> call.upgrade().frame(CLOSE, moved),
                        call -> call.upgrade().frame(CLOSE, call.await(CLOSE))),
                "--protocol=class:" + Moving.class.getName(),
                "--bot=class:" + ResumeCounter.class.getName()));

        assertThat(counters(report)).containsEntry("reconnects", 1L).containsEntry("resumes", 1L);
    }

    @Test
    void aStopThatIsTooRareForThePercentilesGetsAWarning() throws IOException {
        JsonNode report = report(load(
                call -> {
                    call.upgrade();
                    for (int i = 0; i < 300; i++) {
                        call.frame(TEXT, "1".getBytes(UTF_8));
                    }
                    call.frame(CLOSE, call.await(CLOSE));
                },
                JSON,
                "--duration=3s"));

        assertThat(report.get("warnings").toString()).contains("The longest message_gap was");
    }

    @Test
    void aLongErrorPageIsAFailedAttemptLikeAShortOne() throws IOException {
        JsonNode report = report(load(
                onConnection(
                        1,
                        call -> call.answer("503 Service Unavailable", "x".repeat(100_000)),
                        OtherServersTest::greetAndStay),
                JSON));

        assertThat(report.at("/clients/joined").asInt()).isEqualTo(1);
    }

    @Test
    void theExamplesBinaryProtocolLogsInJoinsBeatsAndCarriesABotsMessages() throws IOException {
        List<String> heard = new CopyOnWriteArrayList<>();
        JsonNode report = report(load(
                call -> {
                    if (call.asksFor("/ticket?player=0 ")) {
                        call.answer("200 OK", "open sesame");
                        return;
                    }
                    heard.add(new String(call.upgrade().await(BINARY), UTF_8));
                    call.frame(BINARY, new byte[] {2});
                    while (true) {
                        byte[] message = call.await(BINARY);
                        heard.add("kind " + message[0]);
                        if (message[0] == 3) {
                            call.frame(
                                    BINARY,
                                    ByteBuffer.allocate(5)
                                            .put((byte) 4)
                                            .put(message, 1, 4)
                                            .array());
                        }
                    }
                },
                TANKS,
                DRIVER,
                "--duration=3s"));

        assertThat(heard).startsWith("\1open sesame").contains("kind 3", "kind 5");
        assertThat(report.at("/histograms/move_reply/count").asInt())
                .isGreaterThan(report.at("/histograms/move_reply/open").asInt());
    }

    @Test
    void kubernetesWorkersGetTheProtocolCompiledAndTheirShardsMerge(@TempDir Path folder) throws IOException {
        Path source = Files.copy(Path.of("../examples/protocols/Tanks.java"), folder.resolve("Tanks.java"));
        Path scenario = Files.writeString(
                folder.resolve("run.yaml"), "{protocol: Tanks.java, clients: 2, ramp: 0s, duration: 3s}");
        Invocation dryRun = Invocation.of(
                "loadgen",
                "ws://game/",
                "--scenario=" + scenario,
                "--max-message=2KiB",
                "--kubernetes",
                "--image=plaza",
                "--workers=2",
                "--dry-run");
        Path code = Files.writeString(
                folder.resolve("code"),
                new YAMLMapper().readTree(dryRun.out()).at("/data/worker-bots").asText());
        Files.delete(source);

        try (Impostor server = new Impostor(call -> {}, OtherServersTest::welcomeTank)) {
            String start = "--start-at=" + Instant.now().plusSeconds(3);
            IntFunction<Invocation> worker = shard -> Invocation.of(
                    "loadgen",
                    server.url("ws"),
                    "--scenario=" + scenario,
                    "--worker-bots=" + code,
                    "--max-message=2048B",
                    "--cold-start",
                    start,
                    "--shard=" + shard + "/2",
                    "--out=" + folder.resolve(shard + ".json"));
            CompletableFuture<Invocation> first = CompletableFuture.supplyAsync(() -> worker.apply(0));
            assertThat(worker.apply(1).out()).contains("speaking Tanks");
            assertThat(first.join().out()).contains("speaking Tanks");
        }
        JsonNode merged = report(Invocation.of("report", folder + "/0.json", folder + "/1.json", "--json"));

        assertThat(dryRun.out()).contains("--max-message=2048B").doesNotContain("--protocol");
        assertThat(merged.at("/clients/joined").asInt()).isEqualTo(2);
        assertThat(counters(merged)).containsEntry("messages", 2L).doesNotContainKey("frames");
    }

    @Test
    void theShellSteersClientsOfAnotherServer(@TempDir Path folder) throws Exception {
        CompletableFuture<String> heard = new CompletableFuture<>();
        try (Impostor server = new Impostor(
                        call -> {},
                        call -> heard.complete(new String(call.upgrade().await(TEXT), UTF_8)));
                PlazaProcess shell = PlazaProcess.after(
                        "exec <"
                                + Files.writeString(
                                        folder.resolve("script"), "add 1\nsend 0 '{\"a\": 1}'\nclients\nstats\n"),
                        folder,
                        "shell",
                        server.url("ws"),
                        JSON)) {
            assertThat(shell.exit()).as(shell.err()).isZero();
            assertThat(shell.await("(?s)Sent the message from 1 client.*join_time"))
                    .contains("open");
            assertThat(heard).isCompletedWithValue("{\"a\":1}");
        }
    }

    @Test
    void aProtocolThatThrowsIsNamedWithItsLine() throws IOException {
        Invocation run =
                load(call -> call.upgrade().frame(BINARY, new byte[1]), "--protocol=class:" + Faulty.class.getName());

        assertThat(run.exit()).isEqualTo(Exit.INVALID_MEASUREMENT);
        assertThat(report(run).get("invalid_reasons").toString())
                .contains(
                        "The protocol " + Faulty.class.getName() + " of client 0 threw",
                        "OtherServersTest.java:",
                        "BufferUnderflowException");
    }

    @Test
    void plazasOwnProtocolAgainstAPlainWebSocketServerSuggestsJson() throws IOException {
        Invocation run = load(call -> call.upgrade().frame(TEXT, "{}".getBytes(UTF_8)));

        assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
        assertThat(run.err()).contains("Use --protocol json.");
    }

    @Test
    void jsonAgainstPlazasOwnServerSuggestsPlaza(@TempDir Path folder) throws Exception {
        try (PlazaProcess server = new PlazaProcess(folder, "serve", "--port=0", "--entities=10")) {
            Invocation run =
                    Invocation.of("loadgen", server.await("ws://\\S+"), JSON, DRIVER, "--clients=1", "--duration=1s");

            assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
            assertThat(run.err()).contains("Use --protocol plaza.");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
loadgen ws://127.0.0.1:1 --protocol json --threshold frame_latency.p99<1s | This run does not measure frame_latency.p99
loadgen ws://127.0.0.1:1 --protocol json --threshold server.ticks>0       | This run does not measure server.ticks
loadgen ws://127.0.0.1:1 --protocol json --threshold clients.diverged==0  | This run does not measure clients.diverged
loadgen ws://127.0.0.1:1 --threshold messages>0                           | This run does not measure messages
loadgen ws://127.0.0.1:1 --protocol json --mix drift=1                    | only plaza's own protocol can detect
loadgen ws://127.0.0.1:1 --protocol json --command-rate 2                 | json has no commands
loadgen ws://127.0.0.1:1 --protocol jsno                                  | give a .java file or class:NAME
loadgen ws://127.0.0.1:1 --subprotocol chat                               | fixed in plaza's own protocol
loadgen ws://127.0.0.1:1 --protocol ../examples/protocols/Driver.java     | has no protocol
loadgen tcp://127.0.0.1:1 --protocol json                                 | runs on a WebSocket
loadgen --protocol json                                                   | Start your json server
simulate --protocol json                                                  | does not speak json
measure Recovery --protocol json                                          | does not speak json
""")
    void whatCannotWorkIsRefusedBeforeTheRun(String line, String reason) {
        Invocation run = Invocation.of(line.split(" "));

        assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
        assertThat(run.err()).contains(reason);
    }

    private static void welcomeTank(Impostor.Call call) throws Exception {
        if (call.asksFor("/ticket")) {
            call.answer("200 OK", "ticket");
        } else {
            call.upgrade().frame(BINARY, new byte[] {2}).frame(CLOSE, call.await(CLOSE));
        }
    }

    private static Arguments breach(String reason, Impostor.Script script) {
        return Arguments.of(named(reason, script), reason);
    }

    /** Plays one script on the connection with this number, from 1, and another on the rest. */
    private static Impostor.Script onConnection(int number, Impostor.Script script, Impostor.Script otherwise) {
        AtomicInteger connections = new AtomicInteger();
        return call -> (connections.incrementAndGet() == number ? script : otherwise).play(call);
    }

    private static void greetAndRestart(Impostor.Call call) throws Exception {
        call.upgrade()
                .frame(TEXT, "1".getBytes(UTF_8))
                .frame(CLOSE, HexFormat.of().parseHex("03f4"));
    }

    private static void greetAndStay(Impostor.Call call) throws Exception {
        call.upgrade().frame(TEXT, "1".getBytes(UTF_8)).frame(CLOSE, call.await(CLOSE));
    }

    /** Runs one client, for two seconds unless the flags say otherwise. */
    private static Invocation load(Impostor.Script sessions, String... flags) throws IOException {
        try (Impostor server = new Impostor(call -> call.answer("404 Not Found", ""), sessions)) {
            List<String> line =
                    new ArrayList<>(List.of("loadgen", server.url("ws"), "--clients=1", "--cold-start", "--json"));
            line.addAll(List.of(flags));
            return Invocation.in(Map.of("PLAZA_DURATION", "2s"), line.toArray(String[]::new));
        }
    }

    private static JsonNode report(Invocation run) throws IOException {
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return new ObjectMapper().readTree(run.out());
    }

    private static Map<String, Long> counters(JsonNode report) {
        return report.get("counters").properties().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().asLong()));
    }

    private static byte[] deflate(Deflater deflater, byte[] message) {
        byte[] out = new byte[1 << 16];
        deflater.setInput(message);
        return Arrays.copyOf(out, deflater.deflate(out, 0, out.length, Deflater.SYNC_FLUSH) - 4);
    }

    private static String inflate(byte[] payload) throws DataFormatException {
        Inflater inflater = new Inflater(true);
        inflater.setInput(ByteBuffer.allocate(payload.length + 4)
                .put(payload)
                .putInt(0xFFFF)
                .array());
        byte[] out = new byte[1 << 16];
        return new String(out, 0, inflater.inflate(out), UTF_8);
    }
}
