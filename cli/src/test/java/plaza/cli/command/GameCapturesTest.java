package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.cli.Invocation;
import plaza.cli.Parlour;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.server.Server;

/** What the capture tools make of texts, 64-bit integers, private fields, events, reliable commands and rooms. */
class GameCapturesTest {
    private static final String WORLD = " --world class:plaza.cli.Parlour";
    private static final String SIMULATE = "simulate --clients 4 --duration 2s";
    private static final String ESCAPED_NAME = "\"a\\u001b[2J\\n\\u202eb\\u009b\\u007f\"";

    private final Workspace here;

    GameCapturesTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ws", "udp --loss 20%"})
    void aTroubledGameIsReplayedExactlyThroughTheClientAndThroughTheEngine(String transport) {
        JsonNode run = here.json(
                "simulate --clients 8 --duration 20s --mix healthy,hidden,churn,slow --latency 10ms --jitter 5ms --capture @a --transport "
                        + transport + WORLD);
        JsonNode offline = here.json("replay @a");
        here.out("replay @a --engine --capture @b" + WORLD);

        assertThat(run.at("/counters/reconnects").asInt()).isPositive();
        assertThat(run.at("/counters/events").asInt()).isPositive();
        assertThat(List.of("/counters", "/histograms/event_latency", "/histograms/input_latency"))
                .allSatisfy(pointer -> assertThat(offline.at(pointer)).isEqualTo(run.at(pointer)));
        assertThat(List.of("state", "content", "bytes"))
                .allSatisfy(by -> assertThat(here.out("diff @a @b --by " + by)).isEmpty());
        assertThat(here.json("capture verify @a").get("world_events").asInt())
                .isGreaterThanOrEqualTo(run.at("/counters/events").asInt());
    }

    @Test
    void aDumpShowsAClientItsOwnRoomAndItsOwnPrivateFields() {
        here.out(SIMULATE + WORLD + " --capture @a");

        List<JsonNode> guests = here.jsonLines("capture dump @a --client 2 --kind enter");

        assertThat(guests)
                .map(guest -> guest.get("account").textValue())
                .containsExactly("76561198000000003", "76561198000000004");
        assertThat(guests).map(guest -> guest.path("coins").asText()).containsExactly("7", "");
        assertThat(guests).map(guest -> guest.get("nick").asText()).containsOnly(Parlour.HOSTILE_NAME);
    }

    @Test
    void aPlayersTextCannotActOnTheTerminal() {
        here.out(SIMULATE + WORLD + " --capture @a");
        here.out(SIMULATE + WORLD + "$Renamed --capture @b");

        assertThat(List.of(
                        "capture dump @a --records",
                        "capture dump @a --records --json",
                        "diff @a @b",
                        "diff @a @b --json",
                        "diff @a @b --by content",
                        "diff @a @b --by bytes"))
                .allSatisfy(line -> assertThat(here.plaza(line).out())
                        .containsIgnoringCase(ESCAPED_NAME)
                        .doesNotContain("\033", "\u202e", "\u009b", "\177"));
    }

    @Test
    void anEntityThatNobodySeesChangesKeysButNotContent() {
        here.out(SIMULATE + WORLD + " --capture @a");
        here.out(SIMULATE + WORLD + "$Haunted --capture @b");

        assertThat(here.plaza("diff @a @b").out()).contains("entity 0 (guest), field present", "Use --by content");
        assertThat(here.out("diff @a @b --by content")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Renamed, state, type, guest, nick",
        "Renamed, content, type, guest, nick",
        "Misheard, state, event, said, ticket",
        "Misheard, content, event, said, ticket"
    })
    void aChangedTextOrEventIsFoundAndNamed(String world, String by, String key, String type, String field) {
        here.out(SIMULATE + WORLD + " --capture @a");
        here.out(SIMULATE + WORLD + "$" + world + " --capture @b");

        JsonNode first = Workspace.parse(
                        here.plaza("diff @a @b --json --by " + by).out())
                .get("first");

        assertThat(first.get(key).asText()).isEqualTo(type);
        assertThat(first.get("field").asText()).isEqualTo(field);
    }

    @Test
    void aServersCaptureGivesEachReliableCommandOnceToAnotherServer() {
        try (Server server = serve("first")) {
            here.plaza(
                    "loadgen --clients 1 --duration 2s --command-rate 10 --loss 10% udp://127.0.0.1:" + server.port());
        }
        try (Server server = serve("second")) {
            here.plaza("replay @first --to " + server.url());
        }
        here.out("replay @first --engine --capture @third" + WORLD);

        assertThat(said("first")).isNotEmpty().doesNotHaveDuplicates();
        assertThat(List.of(said("second"), said("third"))).allSatisfy(replayed -> {
            int common = Math.min(replayed.size(), said("first").size());
            assertThat(replayed.subList(0, common))
                    .isNotEmpty()
                    .isEqualTo(said("first").subList(0, common));
        });
        assertThat(here.json("capture verify @first").get("key_digests").asInt())
                .isPositive();
    }

    @Test
    void aScenariosTextsAndIdsArriveAsTheyWereWritten() throws IOException {
        writeScenario("{line: [gg, 'ça va?', random, 007], ticket: {min: 76561198000000001, max: 76561198000000002}}");

        here.out(SIMULATE + WORLD + " --scenario @load.yaml --capture @a");

        List<JsonNode> events = here.jsonLines("capture dump @a --kind event");
        assertThat(events).map(event -> event.get("line").asText()).containsOnly("gg", "ça va?", "random", "007");
        assertThat(events)
                .map(event -> event.get("ticket").asText())
                .containsOnly("76561198000000001", "76561198000000002");
    }

    @Test
    void aRandomTextHasTheLengthInBytesThatWasAskedFor() throws IOException {
        writeScenario("{line: {min: 98, max: 100}}");

        here.out(SIMULATE + WORLD + " --scenario @load.yaml --capture @a");

        assertThat(here.jsonLines("capture dump @a --kind reliable_command"))
                .map(command -> command.get("argument.line").asText().getBytes(StandardCharsets.UTF_8).length)
                .containsOnly(98, 99, 100);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{line: {max: 101}} | from 0 to 100 bytes",
                "{line: walk} | cannot walk",
                "{line: []} | The list is empty",
                "{ticket: 1.5} | Give whole numbers",
                "{ticket: 9223372036854775808} | Give whole numbers",
                "{ticket: {min: 9223372036854775808}} | 9223372036854775807"
            })
    void anArgumentThatDoesNotFitIsRefusedWithItsPlace(String arguments, String advice) throws IOException {
        writeScenario(arguments);

        Invocation run = here.plaza(SIMULATE + WORLD + " --scenario @load.yaml");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("load.yaml", advice);
    }

    private void writeScenario(String arguments) throws IOException {
        here.write(
                "load.yaml", "cohorts: {talkers: {commands: [{name: say, rate: 20, arguments: " + arguments + "}]}}");
    }

    private Server serve(String capture) {
        return Server.of(new Parlour())
                .port(0)
                .capture(CaptureSettings.of(here.folder().resolve(capture)))
                .start();
    }

    private List<String> said(String capture) {
        return here.jsonLines("capture dump --kind event @" + capture).stream()
                .map(event -> event.get("ticket") + " " + event.get("line"))
                .toList();
    }
}
