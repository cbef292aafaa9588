package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.cli.Invocation;
import plaza.cli.Lamps;
import plaza.engine.api.WorldSettings;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.CaptureWriter;
import plaza.engine.internal.capture.CaptureWriter.WhenBehind;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.server.Server;
import plaza.loadgen.capture.replay.ReplayScripts;
import plaza.loadgen.spec.worlds.Town;

class CaptureCommandsTest {
    private static final String TOWN = "--clients 4 --entities 2000 --duration 3s";
    private static final String LAMPS = "--clients 2 --duration 1s --world class:plaza.cli.Lamps";
    private static final String TROUBLED =
            "--clients 8 --entities 2000 --duration 20s --mix healthy,hidden,slow,wedged,lossy,churn,teleport,drift";
    private static final List<String> REPLAYED_EXACTLY = List.of(
            "/clients",
            "/counters",
            "/rebuilds_by_cause",
            "/histograms/stall_run",
            "/histograms/enter_backlog",
            "/histograms/rebuild_time",
            "/histograms/rebuild_interval",
            "/histograms/frame_latency",
            "/histograms/input_latency");

    @TempDir
    Path folder;

    @Test
    void twoSimulationsWithOneSeedAreTheSameByBytes() {
        simulate("a", TOWN);
        simulate("b", TOWN);
        assertThat(plaza("diff --by bytes @a @b")).isEqualTo(new Invocation(0, "", ""));
    }

    @Test
    void sharingClusterBlocksChangesNoState() {
        simulate("a", TOWN + " --wire 1 -o SharedClusterBlocks=on");
        simulate("b", TOWN + " --wire 1 -o SharedClusterBlocks=off");
        assertThat(plaza("diff @a @b")).isEqualTo(new Invocation(0, "", ""));
    }

    @Test
    void anotherSeedDiffers() {
        simulate("a", TOWN);
        simulate("b", TOWN + " --seed 2");
        Invocation diff = plaza("diff @a @b");
        assertThat(diff.exit()).isEqualTo(1);
        assertThat(diff.out())
                .contains("client 0, tick 1,", "seed differs: 1 against 2")
                .doesNotContain("Live runs");
        assertThat(plaza("diff -q @a @b").out()).hasLineCount(1);
    }

    @Test
    void naiveRecoveryUnderLossDiffersAndFailsItsDigests() {
        simulate("a", "--clients 4 --duration 5s --transport udp --loss 20%");
        simulate("b", "--clients 4 --duration 5s --transport udp --loss 20% -o Recovery=naive");
        Invocation diff = plaza("diff @a @b");
        assertThat(diff.exit()).isEqualTo(1);
        assertThat(diff.out()).contains("option Recovery differs: proven against naive");
        assertThat(plaza("capture verify @a").exit()).isZero();
        assertThat(plaza("capture verify @b").err()).contains("do not all give their digests");
    }

    @ParameterizedTest
    @ValueSource(strings = {"state", "bytes"})
    void theFirstDifferenceIsTheOneThatWasPlanted(String by) throws IOException {
        simulate("a", LAMPS);
        simulate("b", LAMPS + " --seed 2");
        Invocation diff = plaza("diff --json @a @b --by " + by);
        assertThat(diff.exit()).isEqualTo(1);
        assertThat(json(diff).get("first"))
                .hasToString(
                        "{\"client\":0,\"tick\":13,\"entity\":5,\"type\":\"lamp\",\"event\":null,\"field\":\"brightness\",\"a\":26,\"b\":27}");
        assertThat(json(diff).get("differing").asInt()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ws", "udp"})
    void aSimulationIsReplayedExactlyThroughTheEngineAndThroughTheClient(String transport) throws IOException {
        JsonNode run = json(simulate("a", TROUBLED + " --json --jitter 5ms --latency 10ms --transport " + transport));
        assertThat(run.at("/counters/reconnects").asInt()).isPositive();
        assertThat(run.at("/histograms/stall_run/count").asInt()).isPositive();

        assertSameFigures(run, json(plaza("replay @a --json")));
        assertSameFigures(run, json(plaza("replay @a --json --engine --capture @b")));
        assertThat(plaza("diff --by bytes @a @b")).isEqualTo(new Invocation(0, "", ""));
        assertThat(plaza("capture verify @b").exit()).isZero();
    }

    @Test
    void aShorterPlayoutDelayShowsTheUnderrunsThatItWouldHaveHad() throws IOException {
        JsonNode run = json(simulate("a", TOWN + " --json --latency 40ms --jitter 20ms"));
        JsonNode replay = json(plaza("replay @a --json --playout-delay 1ms"));
        assertThat(replay.at("/counters/underruns").asInt())
                .isGreaterThan(run.at("/counters/underruns").asInt());
        assertThat(plaza("replay @a --playout-delay 1ms --threshold underruns==0")
                        .exit())
                .isEqualTo(99);
    }

    @Test
    void aLiveRunIsReplayedExactlyAndItsServerRecordsLabelsButNoToken() throws IOException {
        Map<String, String> token = Map.of("PLAZA_TOKEN", "q7Zx-secret");
        Files.writeString(folder.resolve("scenario"), """
                cohorts:
                  hidden:
                    pause: {after: 100ms, for: 4s, every: 1m}
                """);
        CaptureSettings settings = CaptureSettings.of(folder.resolve("server")).withNote("build", "41");
        Server server = Server.of(new Lamps())
                .port(0)
                .token("q7Zx-secret")
                .capture(settings)
                .start();
        JsonNode run;
        JsonNode again;
        try (server) {
            run = json(plaza(
                    token,
                    "loadgen --json --scenario @scenario --clients 3 --ramp 100ms --duration 4.5s --capture @a "
                            + server.url()));
            again = json(plaza(token, "replay @a --json --speed 4 --to " + server.url()));
        }

        assertSameFigures(run, json(plaza("replay @a --json")));
        assertThat(again.at("/clients/requested").asInt()).isEqualTo(3);
        assertThat(again.at("/counters/pauses")).isEqualTo(run.at("/counters/pauses"));
        assertThat(server.captureFailure()).isEmpty();
        assertThat(plaza("capture dump @server --kind label").out()).contains("label=\"keeper 2\"");
        assertThat(json(plaza("capture info --json @server")).at("/notes/build").asText())
                .isEqualTo("41");
        assertThat(plaza("capture verify @server").exit()).isZero();
        assertThat(plaza("replay @server").err()).contains("no arrival times");
        assertThat(plaza("replay @a --engine").err()).contains("running already");
        assertThat(plaza("replay @server --engine --world class:plaza.cli.Lamps")
                        .exit())
                .isZero();
        assertThat(plaza("diff @a @server").out()).contains("Live runs join on different ticks");
        try (CaptureReader capture = CaptureReader.open(folder.resolve("a"))) {
            capture.forEach(event -> {
                assertThat(new String(event.bytes(), event.offset(), event.length(), StandardCharsets.ISO_8859_1))
                        .doesNotContain("q7Zx");
                if (event.is(EventKind.DOWN, MessageType.WELCOME)) {
                    assertThat(Welcome.read(event.message()).resumeToken()).isEmpty();
                }
            });
        }
    }

    @Test
    void aFullDiskEndsTheRecordingAndNotTheServerOrTheReport() {
        assumeTrue(Files.isWritable(Path.of("/dev/full")));
        Invocation served = plaza("serve --port 0 --entities 100 --duration 300ms --capture /dev/full");
        assertThat(served.exit()).isEqualTo(2);
        assertThat(served.err()).contains("The recording has ended").doesNotContain("Exception");

        Invocation simulated = plaza("simulate --capture /dev/full " + TOWN);
        assertThat(simulated.exit()).isEqualTo(2);
        assertThat(simulated.out()).contains("frame_latency");
    }

    @Test
    void theEngineReplaysNoSampleAndLoadsNoClassOnACapturesWord() throws IOException {
        simulate("sample", TOWN + " --capture-sample 50%");
        assertThat(json(plaza("capture info --json @sample")).get("clients").asInt())
                .isEqualTo(2);
        assertThat(plaza("replay @sample --engine").err()).contains("only a sample");

        simulate("class", LAMPS);
        assertThat(plaza("replay @class --engine").err()).contains("loaded only when you name it");
        assertThat(plaza("replay @class --engine --world class:plaza.cli.Lamps").exit())
                .isZero();
    }

    @Test
    void capturesThatAreIncompleteOrEmptyAreNeverTheSame() throws IOException {
        simulate("a", "--clients 4 --duration 5s");
        byte[] whole = Files.readAllBytes(folder.resolve("a"));
        Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length * 2 / 3));
        for (String command :
                List.of("diff @a @cut", "diff --by bytes @cut @a", "capture verify @cut", "replay --engine @cut")) {
            Invocation cut = plaza(command);
            assertThat(cut.exit()).as(command).isEqualTo(2);
            assertThat(cut.err()).contains("incomplete");
        }
        assertThat(json(plaza("replay --json @cut")).get("partial").asBoolean()).isTrue();

        Files.write(folder.resolve("stub"), Arrays.copyOf(whole, whole.length / 10));
        assertThat(plaza("replay --engine @stub").err()).contains("incomplete", "has no client");

        plaza("serve --port 0 --entities 10 --duration 1ms --capture @idle");
        assertThat(plaza("diff @idle @idle").err()).contains("nothing to compare");
    }

    @Test
    void aDumpIsFilteredByClientEntityAndTime() {
        simulate("a", LAMPS);
        assertThat(plaza("capture dump @a --client 1 --entity 5 --from 1s --to 1s")
                        .out())
                .isEqualTo("1.000000000 client=1 update tick=20 entity=5 type=lamp brightness=40\n");
        assertThat(plaza("capture dump @a --json --client 0 --kind join").out())
                .isEqualTo("{\"time_ns\":0,\"client\":0,\"event\":\"join\",\"scheduled_ns\":0}\n");
        assertThat(plaza("capture dump @a --kind frme").err()).contains("'frame'");
    }

    @Test
    void aDumpWritesItsFirstLineBeforeItReadsOn() throws IOException {
        simulate("a", "--clients 4 --duration 5s");
        byte[] bytes = Files.readAllBytes(folder.resolve("a"));
        bytes[bytes.length - 1] ^= 1;
        Files.write(folder.resolve("a"), bytes);
        Invocation dump = plaza("capture dump @a");
        assertThat(dump.out()).startsWith("0.000000000 client=0 client cohort=healthy");
        assertThat(dump.err()).contains("offset " + (bytes.length - 1));
    }

    @Test
    void valuesAreComparedAndNotTheirCodes() throws IOException {
        Files.writeString(folder.resolve("low.txt"), "0 1 0 0\n0 2 1 1\n0 3 90 90\n50 1 1 0\n50 2 2 1\n50 3 90 90\n");
        Files.writeString(
                folder.resolve("high.txt"), "0 11 0 0\n0 12 1 1\n0 13 90 90\n50 11 1 0\n50 12 2 1\n50 13 90 90\n");
        simulate("low", "--clients 1 --duration 1s --radius 500 --world @low.txt");
        simulate("high", "--clients 1 --duration 1s --radius 500 --world @high.txt");
        for (String by : List.of("state", "bytes")) {
            assertThat(json(plaza("diff --json @low @high --by " + by)).get("first"))
                    .hasToString(
                            "{\"client\":0,\"tick\":1,\"entity\":0,\"type\":\"person\",\"event\":null,\"field\":\"id\",\"a\":1,\"b\":11}");
        }

        simulate("a", LAMPS);
        simulate("wider", LAMPS + " --seed 3");
        assertThat(plaza("diff @a @wider")).isEqualTo(new Invocation(0, "", ""));
        assertThat(plaza("diff --by bytes @a @wider").exit()).isOne();
    }

    @Test
    void aRunThatCannotStartKeepsAnEarlierCapture() throws IOException {
        simulate("a", TOWN);
        Files.writeString(folder.resolve("old"), "earlier");

        assertThat(plaza("replay @a --engine --world class:plaza.cli.Lamps --capture @old")
                        .exit())
                .isEqualTo(2);
        try (CaptureWriter unheard =
                new CaptureWriter(CaptureSettings.of(folder.resolve("old")), WhenBehind.GIVE_UP, warning -> {})) {
            unheard.record(EventKind.LABEL, 0, 0, new byte[1 << 20], 0, 1 << 20);
        }
        assertThat(folder.resolve("old")).hasContent("earlier");
    }

    @Test
    void aServersCaptureReplaysEveryCommandThoughSomeFollowTheWelcomeAtOnce() throws IOException {
        CaptureSettings settings = CaptureSettings.of(folder.resolve("server"));
        JsonNode run;
        try (Server server = Server.of(Town.standard())
                .settings(new WorldSettings(7, 500, null, 10))
                .port(0)
                .capture(settings)
                .start()) {
            run = json(
                    plaza("loadgen --json --clients 3 --duration 1s --command-rate 50 --capture @a " + server.url()));
        }

        assertThat(json(plaza("replay @server --json --engine --world town"))
                        .at("/counters/commands")
                        .asLong())
                .isEqualTo(run.at("/counters/commands").asLong());
        assertThat(plaza("replay @a --engine --world town").err()).contains("--seed");
        assertThat(json(plaza("replay @a --json --engine --world town --seed 7"))
                        .at("/server/tick_rate_hz")
                        .asInt())
                .isEqualTo(10);
    }

    @Test
    void aReplayKeepsARunInvalidAndSaysWhatItCannotRepeat() throws IOException {
        simulate("a", TOWN);
        try (CaptureReader a = CaptureReader.open(folder.resolve("a"));
                CaptureWriter b = new CaptureWriter(
                        CaptureSettings.of(folder.resolve("b")).withFacts(a.facts()), WhenBehind.WAIT, warning -> {})) {
            a.forEach(event -> b.record(
                    event.kind(), event.client(), event.nanos(), event.bytes(), event.offset(), event.length()));
            b.finish(Map.of(
                    "elapsed_nanos", "4000000000", "invalid", "It lagged.", "option.Later", "on", "logins", "4"));
        }

        assertThat(plaza("replay @b").exit()).isEqualTo(3);
        Invocation replay = plaza("replay @b --engine");
        assertThat(replay.exit()).isZero();
        assertThat(replay.err()).contains("no option 'Later'", "The recorded clients logged in");
    }

    @Test
    void aWorldThatChecksLoginsIsReplayedWithThem() throws IOException {
        Files.writeString(folder.resolve("logins"), "username\nmember0\nmember1\n");
        Files.writeString(folder.resolve("few"), "member0\n");
        String world = " --world class:plaza.cli.Members";
        simulate("a", "--clients 2 --duration 1s --tokens @logins" + world);

        Invocation replay = plaza("replay @a --engine --capture @b --tokens @logins" + world);

        assertThat(replay.exit()).as(replay.err()).isZero();
        assertThat(plaza("diff --by bytes @a @b")).isEqualTo(new Invocation(0, "", ""));
        assertThat(plaza("replay @a --engine" + world).err()).contains("again with --tokens");
        assertThat(plaza("replay @a --engine --tokens @few" + world).err())
                .contains("1 tokens for the 2 recorded clients");
    }

    @Test
    void theClientsOfASampleAreReplayedWithTheirOwnLogins() {
        simulate("a", "--clients 6 --entities 10 --duration 1s --capture-sample 40%");

        try (CaptureReader sample = CaptureReader.open(folder.resolve("a"))) {
            ReplayScripts scripts = new ReplayScripts(sample, 1, true, List.of("a", "b", "c", "d", "e", "f"));
            assertThat(scripts.workload().logins()).containsExactly("a", "c", "f");
        }
    }

    @Test
    void aCaptureKeepsHowItsTrajectoriesWereRead() throws IOException {
        Files.writeString(folder.resolve("walk"), "1 0 0 0 170\n1 16 100 0 170\n2 0 0 0 170\n2 80 500 0 170");
        simulate(
                "a",
                "--clients 1 --duration 3s --radius 99 --world @walk --columns id,frame,x,y --unit cm --frame-rate 8");

        assertThat(plaza("capture dump --records @a")
                        .out()
                        .lines()
                        .filter(line -> line.contains(" leave "))
                        .findFirst())
                .hasValueSatisfying(line -> assertThat(line).startsWith("2."));
        assertThat(plaza("replay @a --engine --capture @b").exit()).isZero();
        assertThat(plaza("diff --by bytes @a @b")).isEqualTo(new Invocation(0, "", ""));
        assertThat(plaza("simulate --unit cm").err()).contains("describe a file of trajectories");
    }

    @Test
    void aCaptureOfFormatOneStillOpens() throws IOException {
        Files.copy(Path.of("src/test/resources/format-1.capture"), folder.resolve("old"));
        JsonNode info = json(plaza("capture info --json @old"));
        assertThat(info.get("format").asInt()).isEqualTo(1);
        assertThat(info.get("complete").asBoolean()).isTrue();
        assertThat(plaza("capture verify @old").exit()).isZero();
        assertThat(plaza("capture dump --records @old").out()).contains(" enter ", " pause", " corrupt ", " hang_up");
        assertThat(json(plaza("replay --json @old")).at("/clients/joined").asInt())
                .isEqualTo(4);
        assertThat(plaza("replay --engine @old").exit()).isZero();
    }

    private static void assertSameFigures(JsonNode run, JsonNode replay) {
        for (String pointer : REPLAYED_EXACTLY) {
            assertThat(run.at(pointer).isObject()).as(pointer).isTrue();
            assertThat(replay.at(pointer).toString())
                    .as(pointer)
                    .isEqualTo(run.at(pointer).toString());
        }
    }

    private Invocation simulate(String name, String flags) {
        Invocation run = plaza("simulate --capture @" + name + " " + flags);
        assertThat(run.exit()).as(run.err()).isZero();
        return run;
    }

    private Invocation plaza(String line) {
        return plaza(Map.of(), line);
    }

    /** A word that starts with an at sign is a file in the test's folder. */
    private Invocation plaza(Map<String, String> environment, String line) {
        return Invocation.in(
                environment,
                Stream.of(line.split(" ", -1))
                        .map(word -> word.startsWith("@")
                                ? folder.resolve(word.substring(1)).toString()
                                : word)
                        .toArray(String[]::new));
    }

    private static JsonNode json(Invocation invocation) throws IOException {
        assertThat(invocation.out()).as(invocation.err()).isNotEmpty();
        return new ObjectMapper().readTree(invocation.out());
    }
}
