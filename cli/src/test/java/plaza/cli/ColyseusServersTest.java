package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.loadgen.api.Bot;
import plaza.loadgen.api.Entity;
import plaza.loadgen.api.Player;

/** Loads a server that plays back what real Colyseus servers have sent. */
@Execution(CONCURRENT)
class ColyseusServersTest {
    private static final int BINARY = 0x82;
    private static final int CLOSE = 0x88;

    private static final String SEAT = "{\"sessionId\":\"TKktyBa40\",\"roomId\":\"r\",\"processId\":\"p\"}";

    /** With the reconnection token "t". */
    private static final String HANDSHAKE_START = "0a017406736368656d61";

    private static final String SCHEMA_OF_0_15 = "80018100ff01800002ff0281038000ff03800004ff0480a16e81a66e756d626572";

    /** A tick, a map of players with x, y, name and gold, and a map of walkers with x and y. */
    private static final String SCHEMA =
            "8001ff0180000280010780020dff0280008203ff03800004800105800206ff0480a47469636b81a675696e743332ff0580a7"
                    + "706c617965727381a36d61708201ff0680a777616c6b65727381a36d61708202ff0780018208ff0880000980010a8002"
                    + "0b80030cff0980a17881a66e756d626572ff0a80a17981a66e756d626572ff0b80a46e616d6581a6737472696e67ff0c"
                    + "80a4676f6c6481a675696e743136ff0d8002820eff0e80000f800110ff0f80a17881a7666c6f61743332ff1080a17981"
                    + "a7666c6f61743332";

    /** The client's player, with 7 gold, and one walker. */
    private static final String FULL_STATE =
            "0e800100000081018202ff018000a9544b6b74794261343004ff048000810082a56775657374"
                    + "ff028000a2773003ff0380a2c1fe3e81730f5e3fff04830700";

    private static final String WALKER_MOVES = "8f3400000000000000ff03800000803f";
    private static final String WALKER_LEAVES = "0fff024000";
    private static final String STRANGER_MOVES = "0fff638000";

    public static final class Looker implements Bot {
        @Override
        public void onWelcome(Player me) {
            Entity walker = me.nearest("walkers").orElseThrow();
            me.check("avatar", me.getLong("gold") == 7 && me.type().equals("players"));
            me.check("walker", walker.y() == me.state().get("walkers.w0.y") && !walker.has("gold"));
            me.send("hi");
        }
    }

    @ParameterizedTest
    @CsvSource({"'', ''", "ccca, 02020432"})
    void aClientWithATokenMirrorsTheRoomAndItsBotReadsIt(String length, String sections, @TempDir Path folder)
            throws IOException {
        Path tokens = Files.writeString(folder.resolve("tokens"), "sesame\n");
        JsonNode counters = counters(load(
                call -> {
                    if (call.postsTo("/game/matchmake/joinOrCreate/town")
                            && call.hasHeader("Authorization: Bearer sesame")) {
                        call.answer("200 OK", SEAT);
                    } else if (call.asksFor("/game/p/r?sessionId=TKktyBa40&_authToken=sesame ")) {
                        seat(call, length + SCHEMA + sections).await(BINARY);
                        send(call, WALKER_MOVES, STRANGER_MOVES, WALKER_LEAVES).frame(CLOSE, call.await(CLOSE));
                    } else {
                        call.answer("404 Not Found", "");
                    }
                },
                "--tokens=" + tokens,
                "--bot=class:" + Looker.class.getName()));

        Map.of(
                        "frames",
                        4,
                        "enters",
                        2,
                        "updates",
                        1,
                        "leaves",
                        1,
                        "divergences",
                        1,
                        "avatar_passed",
                        1,
                        "walker_passed",
                        1)
                .forEach((name, count) ->
                        assertThat(counters.path(name).asInt()).as(name).isEqualTo(count));
    }

    @Test
    void aDroppedClientAsksForItsSeatAndJoinsAnewOnceThatIsGone() throws IOException {
        AtomicInteger reconnections = new AtomicInteger();
        AtomicInteger sessions = new AtomicInteger();
        JsonNode counters = counters(load(
                call -> {
                    int attempt = call.postsTo("/game/matchmake/reconnect/r") ? reconnections.incrementAndGet() : 0;
                    if (attempt == 1) {
                        call.answer("523 unknown", "{\"code\":523,\"error\":\"remote room timed out\"}");
                    } else if (attempt > 2) {
                        call.answer("524 unknown", "{\"code\":524,\"error\":\"expired\"}");
                    } else if (!call.asksFor("/game/p/r")) {
                        call.answer("200 OK", SEAT);
                    } else if (call.asksFor("/game/p/r?sessionId=TKktyBa40&reconnectionToken=t ")
                            == (sessions.get() == 1)) {
                        seat(call, SCHEMA);
                        call.frame(
                                CLOSE,
                                sessions.incrementAndGet() < 3 ? HexFormat.of().parseHex("03e9") : call.await(CLOSE));
                    }
                },
                "--duration=4s"));

        Map.of("rebuilds", 2, "seats_lost", 1, "enters", 6, "leaves", 0)
                .forEach((name, count) ->
                        assertThat(counters.path(name).asInt()).as(name).isEqualTo(count));
    }

    @ParameterizedTest
    @CsvSource({
        "130, 0bcd9001a76e6f206e616d65, no name (error 400)",
        "136, 0fa566756c6c, '4005, full'",
        "130, " + HANDSHAKE_START + SCHEMA_OF_0_15 + ", 'the server runs Colyseus 0.15, and plaza speaks 0.16 to 0.18'"
    })
    void aClientThatCannotJoinSaysWhy(int frameType, String hex, String reason) throws IOException {
        Invocation run = load(call -> {
            if (call.asksFor("/game/p/r")) {
                call.upgrade().frame(frameType, HexFormat.of().parseHex(hex));
            } else {
                call.answer("200 OK", SEAT);
            }
        });

        assertThat(run.out() + run.err()).contains(reason);
    }

    @Test
    void aRoomWithNoStateIsJoinedAtItsHandshake() throws IOException {
        Invocation run = load(call -> {
            if (call.asksFor("/game/p/r")) {
                send(call.upgrade(), "0a0174046e6f6e6500").frame(CLOSE, call.await(CLOSE));
            } else {
                call.answer("200 OK", SEAT);
            }
        });

        assertThat(new ObjectMapper().readTree(run.out()).at("/clients/joined").asInt())
                .isOne();
    }

    @Test
    void aClientThatARateLimiterTurnsAwayAsksAgain() throws IOException {
        AtomicInteger requests = new AtomicInteger();
        JsonNode counters = counters(load(
                call -> {
                    if (call.asksFor("/game/p/r")) {
                        seat(call, SCHEMA).frame(CLOSE, call.await(CLOSE));
                    } else if (call.postsTo("/game/matchmake/joinOrCreate/town") && requests.incrementAndGet() == 1) {
                        call.answer("429 Too Many Requests", "{\"error\":\"slow down\"}");
                    } else {
                        call.answer("200 OK", SEAT);
                    }
                },
                "--duration=2s"));

        assertThat(counters.path("enters").asInt()).isEqualTo(2);
    }

    @Test
    void aLaterVersionIsRefusedByNameBeforeTheRun() throws IOException {
        assertThat(load(call -> call.answer("200 OK", "Colyseus 0.19.2")).err())
                .contains("runs Colyseus 0.19.2, and plaza speaks 0.16 to 0.18");
    }

    private static Impostor.Call seat(Impostor.Call call, String description) throws Exception {
        assertThat(send(call.upgrade(), HANDSHAKE_START + description).await(BINARY))
                .containsExactly(10);
        return send(call, FULL_STATE);
    }

    private static Impostor.Call send(Impostor.Call call, String... messages) throws IOException {
        for (String hex : messages) {
            call.frame(BINARY, HexFormat.of().parseHex(hex));
        }
        return call;
    }

    private static Invocation load(Impostor.Script script, String... flags) throws IOException {
        try (Impostor server = new Impostor(script, script)) {
            List<String> line = new ArrayList<>(List.of(
                    "loadgen",
                    server.url("ws") + "/game",
                    "--protocol=colyseus",
                    "--room=town",
                    "--clients=1",
                    "--json"));
            line.addAll(List.of(flags));
            return Invocation.in(Map.of("PLAZA_DURATION", "1s"), line.toArray(String[]::new));
        }
    }

    private static JsonNode counters(Invocation run) throws IOException {
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return new ObjectMapper().readTree(run.out()).get("counters");
    }
}
