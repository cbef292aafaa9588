package plaza.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.internal.capture.CaptureWriter;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.api.HttpReply;
import plaza.loadgen.capture.RunRecorder;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.bot.Bots;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.client.link.FrameType;
import plaza.loadgen.client.link.HttpCall;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.ScenarioFiles;
import plaza.loadgen.spec.workload.Workload;

/** A whole client of each other protocol, with steps, against a server that says whatever the input does. */
class OtherServersFuzzTest {
    private enum Act {
        TEXT,
        BYTES,
        DEFLATED_TEXT,
        DEFLATED_BYTES,
        EXTENSIONS,
        HTTP_REPLY,
        CLOSE,
        PAUSE_OR_WAKE
    }

    private static final long LONGEST_NANOS = 60_000_000_000L;

    @TempDir
    static Path folder;

    private static Workload json;
    private static Workload socketIo;
    private static Workload colyseus;

    @BeforeAll
    static void readScenarios() throws IOException {
        json = workloadOf("protocol: json", """
                - {http: {url: /login}, save: {token: a.token}}
                - {listen: {type: ping}, save: {it: data}, send: {type: pong, data: "${it}", token: "${token}"}}
                - {listen: {type: chat}, unless: {data: "${it}"}, since: sent, metric: delay}
                - {every: 1s, send: {seq: "${seq}"}, await: {seq: "${seq}"}}
                """);
        socketIo = workloadOf("protocol: socketio", """
                - {listen: {event: ping}, save: {token: data}, send: {event: pong, data: "${token}"}}
                - {every: 1s, send: {event: move, ack: "${seq}"}, await: {ack: "${seq}"}}
                """);
        colyseus = workloadOf("protocol: colyseus\nroom: town", """
                - {listen: {type: ping}, save: {token: data}, send: {type: pong, data: "${token}"}}
                - {every: 1s, send: {type: buy, request: "${seq}"}, await: {request: "${seq}"}}
                """);
    }

    static Stream<byte[]> jsonSeeds() {
        String deepest = "[".repeat(998) + "\"a secret\"" + "]".repeat(998);
        return Stream.concat(
                seedsOf(
                        text(Act.HTTP_REPLY, "{\"a\":{\"token\":\"open-sesame\"}}"),
                        text(Act.TEXT, "{\"type\":\"ping\",\"data\":[1.5,null,{\"password\":12}]}"),
                        text(Act.TEXT, "{\"type\":\"chat\",\"sent\":\"1\",\"seq\":1}"),
                        text(Act.EXTENSIONS, "permessage-deflate; client_max_window_bits=10"),
                        hex(Act.DEFLATED_TEXT, "f248cdc9c90700")),
                seedsOf(
                        text(Act.HTTP_REPLY, "{\"a\":{\"token\":" + deepest + "}}"),
                        text(Act.TEXT, "{\"type\":\"ping\",\"data\":" + deepest + "}"),
                        text(Act.TEXT, "{\"type\":\"chat\",\"data\":" + deepest + "}")));
    }

    static Stream<byte[]> socketIoSeeds() {
        return seedsOf(
                text(Act.TEXT, "0{\"sid\":\"abcdefgh\",\"pingInterval\":500,\"pingTimeout\":200}"),
                text(Act.TEXT, "40{\"sid\":\"a\",\"pid\":\"b\"}"),
                text(Act.TEXT, "2"),
                text(Act.TEXT, "451-7[\"ping\",{\"_placeholder\":true,\"num\":0}]"),
                hex(Act.BYTES, "0102"),
                text(Act.TEXT, "42[\"ping\",{\"a\":1},\"offset\"]"),
                text(Act.TEXT, "431[]"),
                text(Act.CLOSE, "restarting"),
                text(Act.TEXT, "44{\"message\":\"no\"}"));
    }

    static Stream<byte[]> colyseusSeeds() {
        return seedsOf(
                text(
                        Act.HTTP_REPLY,
                        "{\"sessionId\":\"k\",\"roomId\":\"r\",\"processId\":\"p\",\"publicAddress\":\"a/b\"}"),
                hex(Act.BYTES, MessageRuns.HANDSHAKE_START + ColyseusFuzzTest.SCHEMA),
                hex(Act.BYTES, "0e" + ColyseusFuzzTest.PATCHES.get(0)),
                hex(Act.BYTES, "0f" + ColyseusFuzzTest.PATCHES.get(1)),
                hex(Act.BYTES, "0da470696e6782a5746f6b656e92c0cb3ff8000000000000a162d6ff00000005"),
                hex(Act.BYTES, "160100c40101"),
                hex(Act.BYTES, "0bcd9001a26e6f"),
                text(Act.CLOSE, "restarting"),
                new Step(Act.HTTP_REPLY.ordinal(), 0, 100, "{\"code\":524,\"error\":\"expired\"}".getBytes(UTF_8)));
    }

    @Test
    void theSeedsJoinAndHaveTheirStepsAnswer() {
        Map.of(json, jsonSeeds(), socketIo, socketIoSeeds(), colyseus, colyseusSeeds())
                .forEach((workload, seeds) -> assertThat(seeds)
                        .allMatch(
                                seed -> play(workload, seed)
                                        .sent
                                        .toString(UTF_8)
                                        .contains("pong"),
                                workload.protocol().toString()));
    }

    @MethodSource("jsonSeeds")
    @FuzzTest
    void noLoginOrMessageBreaksAJsonClient(byte[] input) {
        play(json, input);
    }

    @MethodSource("socketIoSeeds")
    @FuzzTest
    void noMessageBreaksASocketIoClient(byte[] input) {
        play(socketIo, input);
    }

    @MethodSource("colyseusSeeds")
    @FuzzTest
    void noSeatOrMessageBreaksAColyseusClient(byte[] input) {
        play(colyseus, input);
    }

    /** A run whose first step has a {@code who} of 1 is recorded, which is slower and has its secrets looked for. */
    private static ScriptedServer play(Workload workload, byte[] input) {
        List<Step> steps = Step.parse(input);
        if (steps.isEmpty() || steps.get(0).who() != 1) {
            return new ScriptedServer(workload, ClientHooks.NONE).play(steps);
        }
        CaptureSettings settings = CaptureSettings.of(folder.resolve("capture"))
                .withFacts(MessageRuns.factsOf(workload.protocol().toString()));
        ScriptedServer[] server = new ScriptedServer[1];
        RunRecorder.record(
                new CaptureWriter(settings, CaptureWriter.WhenBehind.WAIT, System.err::println),
                ClientHooks.NONE,
                hooks -> {
                    hooks.redactor().orElseThrow().addSave("token", "data");
                    server[0] = new ScriptedServer(workload, hooks).play(steps);
                    return SmallRun.ON_TCP.report();
                });
        return server[0];
    }

    private static Workload workloadOf(String protocol, String steps) throws IOException {
        Path file = Files.writeString(
                folder.resolve("scenario.yaml"),
                protocol + "\nclients: 1\nramp: 0s\nduration: 2m\ncohorts:\n  a:\n    steps:\n" + steps.indent(6));
        return ScenarioFiles.read(file, Scenario.defaults()).workload();
    }

    /** One that is recorded, and one that is not. */
    private static Stream<byte[]> seedsOf(Step... steps) {
        byte[] plain = Step.join(List.of(steps));
        byte[] recorded = plain.clone();
        recorded[1] = 1;
        return Stream.of(plain, recorded);
    }

    private static Step text(Act act, String text) {
        return new Step(act.ordinal(), 0, 20, text.getBytes(UTF_8));
    }

    private static Step hex(Act act, String hex) {
        return new Step(act.ordinal(), 0, 20, HexFormat.of().parseHex(hex));
    }

    /** Opens each socket at once, and keeps what it is sent. */
    private static final class ScriptedServer implements Dialer {
        final ByteArrayOutputStream sent = new ByteArrayOutputStream();

        private final ClientGroup client;
        private final Deque<Events> opening = new ArrayDeque<>();
        private @Nullable Events socket;
        private HttpCall.@Nullable Listener caller;
        private long nowNanos;

        ScriptedServer(Workload workload, ClientHooks hooks) {
            client = new ClientGroup(workload, new int[] {0}, this, "", hooks, new Bots(workload));
        }

        ScriptedServer play(List<Step> steps) {
            steps.forEach(this::play);
            client.leave(() -> nowNanos);
            Tally figures = client.finish(nowNanos).cohorts().get(0).figures();
            assertThat(Counter.builtIn()).allMatch(counter -> figures.count(counter) >= 0);
            return this;
        }

        private void play(Step step) {
            advanceTo(Math.min(nowNanos + step.delayNanos(), LONGEST_NANOS));
            switch (step.kindAmong(Act.values())) {
                case TEXT -> send(FrameType.TEXT, step.payload());
                case BYTES -> send(FrameType.BINARY, step.payload());
                case DEFLATED_TEXT -> send(FrameType.TEXT | FrameType.COMPRESSED, step.payload());
                case DEFLATED_BYTES -> send(FrameType.BINARY | FrameType.COMPRESSED, step.payload());
                case EXTENSIONS -> send(FrameType.EXTENSIONS, step.payload());
                case CLOSE ->
                    send(new Close(Close.SHUTTING_DOWN + step.who(), new String(step.payload(), UTF_8)).toBytes());
                case HTTP_REPLY ->
                    reply(new HttpReply(200 + step.who() / 2 * 3, Map.of(), new String(step.payload(), UTF_8)));
                case PAUSE_OR_WAKE -> client.forEachClient(one -> one.setPaused(step.who() % 2 == 0), nowNanos);
            }
        }

        private void advanceTo(long untilNanos) {
            while (!opening.isEmpty() || client.nextDueNanos() <= untilNanos) {
                if (opening.isEmpty()) {
                    nowNanos = Math.max(nowNanos, client.nextDueNanos());
                    client.poll(() -> nowNanos);
                } else {
                    socket = opening.remove();
                    socket.onOpen(nowNanos);
                }
            }
            nowNanos = untilNanos;
        }

        private void send(int type, byte[] payload) {
            send(new ByteWriter().u8(type).raw(payload, 0, payload.length).toArray());
        }

        private void send(byte[] frame) {
            if (socket != null) {
                socket.onData(frame, 0, frame.length, nowNanos);
            }
        }

        private void reply(HttpReply reply) {
            HttpCall.Listener waiting = caller;
            caller = null;
            if (waiting != null) {
                waiting.onReply(reply, nowNanos);
            }
        }

        @Override
        public Transport transport() {
            return Transport.WS;
        }

        @Override
        public Runnable call(int id, Request usual, HttpCall call, HttpCall.Listener listener) {
            caller = listener;
            return () -> caller = null;
        }

        @Override
        public Socket dial(int id, Request request, Events events) {
            opening.add(events);
            return new Socket() {
                @Override
                public void accept(byte[] bytes, int offset, int length) {
                    sent.write(bytes, offset, length);
                }

                @Override
                public void setReading(boolean isReading) {}

                @Override
                public void close() {
                    opening.clear();
                    socket = null;
                }
            };
        }
    }
}
