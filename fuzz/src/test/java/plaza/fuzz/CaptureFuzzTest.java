package plaza.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static plaza.fuzz.Refusals.unlessRefused;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jpountz.lz4.LZ4Factory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.client.ClientSettings;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.LittleEndian;
import plaza.loadgen.capture.JsonText;
import plaza.loadgen.capture.RecordedRun;
import plaza.loadgen.capture.diff.CaptureDiff;
import plaza.loadgen.capture.diff.DiffMode;
import plaza.loadgen.capture.diff.DiffResult;
import plaza.loadgen.capture.inspect.CaptureCheck;
import plaza.loadgen.capture.inspect.CaptureInfo;
import plaza.loadgen.capture.inspect.Dump;
import plaza.loadgen.capture.inspect.Verification;
import plaza.loadgen.capture.replay.EngineReplay;
import plaza.loadgen.capture.replay.OfflineReplay;
import plaza.loadgen.capture.replay.ReplayScripts;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Workload;

class CaptureFuzzTest {
    /** The kind of a step that is a fact, written as {@code name=value}, and not an event. */
    private static final int FACT = 0xFF;

    /** A replay takes time in step with the length that its capture claims, which may rightly be days. */
    private static final Duration LONGEST_REPLAY = Duration.ofSeconds(10);

    @TempDir
    static Path folder;

    static Stream<byte[]> runs() {
        return Stream.of(
                seed(SmallRun.ON_TCP.facts(), SmallRun.ON_TCP.events()),
                seed(SmallRun.ON_UDP.facts(), SmallRun.ON_UDP.events()),
                seed(SmallRun.GAME_ON_UDP.facts(), SmallRun.GAME_ON_UDP.events()),
                seedFromServer(SmallRun.ON_TCP, SmallRun.SERVER),
                seedFromServer(SmallRun.GAME_ON_TCP, SmallRun.GAME_SERVER));
    }

    /** Those of plaza's own protocol, and one of each other. */
    static Stream<byte[]> runsOfAnyProtocol() {
        return Stream.concat(
                runs(),
                MessageRuns.BY_PROTOCOL.entrySet().stream()
                        .map(run -> seed(MessageRuns.factsOf(run.getKey()), run.getValue())));
    }

    static Stream<byte[]> blocks() {
        byte[] events = CaptureBytes.events(SmallRun.ON_TCP.events());
        byte[] packed = LZ4Factory.safeInstance().fastCompressor().compress(events);
        byte[] sizeAndPacked = new ByteWriter()
                .u32(events.length)
                .raw(packed, 0, packed.length)
                .toArray();
        Step header = new Step(
                CaptureBytes.HEADER,
                0,
                0,
                CaptureBytes.facts(Map.of(CaptureMetadata.SOURCE, CaptureMetadata.SIMULATE)));
        Step trailer =
                new Step(CaptureBytes.TRAILER, 0, 0, CaptureBytes.facts(Map.of(CaptureMetadata.ELAPSED_NANOS, "1")));
        return Stream.of(
                        new Step(CaptureBytes.EVENTS, 0, 0, events), new Step(CaptureBytes.EVENTS, 1, 0, sizeAndPacked))
                .map(block -> Step.join(List.of(header, block, trailer)));
    }

    @Test
    void theSeedsGetPastTheChecksumsAndTheCompression() {
        Stream.concat(runs().map(CaptureFuzzTest::captureOf), blocks().map(CaptureFuzzTest::captureOfBlocks))
                .forEach(capture -> assertThat(read(capture, Verification::new))
                        .hasValueSatisfying(
                                verified -> assertThat(verified.keyDigests()).isPositive()));
        runs().forEach(run -> assertThat(
                        read(captureOf(run), CaptureFuzzTest::replayOnEngine).orElseThrow())
                .isPresent());
    }

    @Test
    void theSeedsOfOtherProtocolsAreReplayed() {
        MessageRuns.BY_PROTOCOL.forEach((protocol, events) -> {
            Figures total = read(CaptureBytes.of(MessageRuns.factsOf(protocol), events), CaptureFuzzTest::replayOffline)
                    .orElseThrow()
                    .orElseThrow()
                    .total();
            assertThat(total.count(Counter.MESSAGES)).isPositive();
            assertThat(total.count(Counter.ENTERS) > 0).isEqualTo(protocol.equals("colyseus"));
        });
    }

    @MethodSource("blocks")
    @FuzzTest
    void blocksAreReadOrRefused(byte[] input) {
        read(input, CaptureInfo::new);
        inspect(captureOfBlocks(input));
    }

    @MethodSource("runsOfAnyProtocol")
    @FuzzTest
    void eventsAreInspectedOrRefused(byte[] input) {
        inspect(captureOf(input));
    }

    @MethodSource("runsOfAnyProtocol")
    @FuzzTest
    void eventsAreReplayedOrRefused(byte[] input) {
        byte[] capture = captureOf(input);
        read(capture, CaptureFuzzTest::replayOffline)
                .flatMap(report -> report)
                .ifPresent(ReportFuzzTest::assertReadsBack);
        read(capture, CaptureFuzzTest::replayOnEngine);
    }

    @MethodSource("runs")
    @FuzzTest
    void eventsAreComparedOrRefused(byte[] input) throws IOException {
        SmallRun original = new String(input, UTF_8).contains(SmallRun.GAME_SERVER.world())
                ? SmallRun.GAME_ON_UDP
                : SmallRun.ON_TCP;
        Path sound = Files.write(folder.resolve("sound"), CaptureBytes.of(original.facts(), original.events()));
        Path fuzzed = Files.write(folder.resolve("fuzzed"), captureOf(input));
        for (DiffMode lens : DiffMode.values()) {
            unlessRefused(() -> diff(sound, fuzzed, lens))
                    .filter(DiffResult::differs)
                    .ifPresent(result -> {
                        assertThat(result.lines()).isNotEmpty();
                        assertThat(JsonText.of(result.document())).contains("\"same\":false");
                    });
            unlessRefused(() -> diff(fuzzed, fuzzed, lens))
                    .ifPresent(result -> assertThat(result.differs()).isFalse());
        }
    }

    private static void inspect(byte[] capture) {
        read(capture, reader -> {
            CaptureInfo info = new CaptureInfo(reader);
            return info.text() + JsonText.of(info.document());
        });
        read(capture, CaptureCheck::of);
        read(capture, reader -> {
            reader.forEach(Dump.of(
                    reader, new Dump.Filter(Set.of(), Set.of(), Set.copyOf(Dump.KINDS), 0, Long.MAX_VALUE), line -> {
                        if ((line.text() + line.json()).chars().anyMatch(Character::isISOControl)) {
                            throw new AssertionError("A line could act on the terminal: " + line);
                        }
                    }));
            return reader;
        });
    }

    private static Optional<Report> replayOffline(CaptureReader capture) {
        OfflineReplay replay = new OfflineReplay(capture, ClientSettings.defaults());
        return isShort(RecordedRun.of(capture).workload())
                ? Optional.of(replay.run(() -> false).build())
                : Optional.empty();
    }

    private static Optional<Report> replayOnEngine(CaptureReader capture) {
        ReplayScripts cast = new ReplayScripts(capture, 1, false, List.of());
        EngineReplay replay = new EngineReplay(cast);
        return isShort(replay.workload())
                ? Optional.of(replay.run(
                        replay.server(recorded -> SmallRun.serverOf(capture.facts())), cast, Supervisor.NONE))
                : Optional.empty();
    }

    private static boolean isShort(Workload workload) {
        return workload.stages().total().compareTo(LONGEST_REPLAY) <= 0;
    }

    private static DiffResult diff(Path a, Path b, DiffMode lens) {
        try {
            return CaptureDiff.of(a, b, lens, bytes -> {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> Optional<T> read(byte[] capture, Function<CaptureReader, T> command) {
        return unlessRefused(() -> command.apply(new CaptureReader(new ByteArrayInputStream(capture), "fuzzed")));
    }

    private static byte[] seedFromServer(SmallRun run, ServerSpec server) {
        List<Step> events = new ArrayList<>(List.of(new Step(EventKind.CONNECTED.ordinal(), 0, 0, new byte[0])));
        run.events().stream()
                .filter(event -> event.kind() == EventKind.DOWN.ordinal() || event.kind() == EventKind.UP.ordinal())
                .forEach(events::add);
        return seed(
                Map.of(CaptureMetadata.SOURCE, CaptureMetadata.SERVE, CaptureMetadata.WORLD, server.world()), events);
    }

    private static byte[] seed(Map<String, String> facts, List<Step> events) {
        List<Step> steps = new ArrayList<>();
        facts.forEach((name, value) -> steps.add(new Step(FACT, 0, 0, (name + "=" + value).getBytes(UTF_8))));
        steps.addAll(events);
        return Step.join(steps);
    }

    private static byte[] captureOf(byte[] input) {
        Map<String, String> facts = new LinkedHashMap<>();
        List<Step> events = new ArrayList<>();
        for (Step step : Step.parse(input)) {
            if (step.kind() == FACT) {
                String[] sides = new String(step.payload(), UTF_8).split("=", 2);
                facts.put(sides[0], sides[sides.length - 1]);
            } else {
                events.add(step);
            }
        }
        // A recorded world may be a file, which a replay would read to see whether it has changed.
        facts.replace(CaptureMetadata.WORLD, SmallRun.serverOf(facts).world());
        return CaptureBytes.of(facts, events);
    }

    /** Each step is a block. With an odd {@code who}, its payload is the size unpacked and then LZ4's bytes. */
    private static byte[] captureOfBlocks(byte[] input) {
        CaptureBytes capture = new CaptureBytes();
        for (Step step : Step.parse(input)) {
            byte[] bytes = step.payload();
            if (step.who() % 2 == 1 && bytes.length >= Integer.BYTES) {
                capture.block(
                        step.kind(),
                        Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length),
                        LittleEndian.getInt(bytes, 0));
            } else {
                capture.block(step.kind(), bytes);
            }
        }
        return capture.toArray();
    }
}
