package plaza.engine.internal.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.text.InputException;

class CaptureFileTest {
    @TempDir
    Path folder;

    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @Test
    void aCaptureCutAtAnyByteReadsUpToItsLastWholeBlockAndSaysThatItIsIncomplete() throws IOException {
        byte[] whole = record(300, 1000);
        assertThat(read(whole).incompleteness()).isEmpty();
        Set<Integer> counts = new TreeSet<>();
        for (int length = 1; length < whole.length; length++) {
            try (CaptureReader capture = open(Arrays.copyOf(whole, length))) {
                List<Long> times = new ArrayList<>();
                capture.forEach(event -> times.add(event.nanos()));
                assertThat(times)
                        .isEqualTo(LongStream.range(0, times.size()).boxed().toList());
                assertThat(capture.incompleteness().orElseThrow()).contains("incomplete");
                counts.add(times.size());
            } catch (InputException withinTheHeader) {
                assertThat(withinTheHeader).hasMessageContaining("incomplete");
                assertThat(counts).isEmpty();
            }
        }
        assertThat(counts).contains(0, 300).hasSizeGreaterThan(3);
    }

    @Test
    void everyFlippedBitIsReportedWithItsOffset() throws IOException {
        byte[] whole = record(3, 10);
        for (int bit = 0; bit < whole.length * Byte.SIZE; bit++) {
            byte[] flipped = whole.clone();
            flipped[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
            assertThatThrownBy(() -> read(flipped))
                    .hasMessageContaining("flipped bit at offset " + bit / Byte.SIZE + ".");
        }
    }

    @Test
    void aNewerVersionAnEmptyFileAndAnotherKindOfFileEachGetTheirOwnMessage() throws IOException {
        byte[] newer = record(1, 1);
        newer[BlockFormat.MAGIC.length] = 3;
        BlockFormat.seal(newer, BlockFormat.PREAMBLE_BYTES);
        assertThatThrownBy(() -> read(newer)).hasMessageContainingAll("format 3", "newer version");
        assertThatThrownBy(() -> read(new byte[0])).hasMessageContaining("is empty");
        assertThatThrownBy(() -> read("{\"schema\": 1, \"valid\": true}".getBytes(StandardCharsets.UTF_8)))
                .hasMessageContaining("not a plaza capture");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5})
    void aBlockThatClaimsAHugeSizeIsRefused(int sizeAt) throws IOException {
        byte[] bytes = record(1, 1);
        int start = BlockFormat.PREAMBLE_BYTES + BlockFormat.CHECKSUM_BYTES;
        byte[] head = Arrays.copyOfRange(bytes, start, start + BlockFormat.HEAD_BYTES + BlockFormat.CHECKSUM_BYTES);
        LittleEndian.putInt(head, sizeAt, Integer.MAX_VALUE);
        System.arraycopy(head, 0, bytes, start, BlockFormat.seal(head, BlockFormat.HEAD_BYTES));
        assertThatThrownBy(() -> read(bytes)).hasMessageContainingAll("offset 16", "claims 2147483647 bytes");
    }

    @Test
    void aWriterThatNeverFinishesLeavesItsEventsInAnIncompleteCapture() throws IOException {
        Path file = folder.resolve("killed");
        try (CaptureWriter writer = writer(file)) {
            writer.record(EventKind.DOWN, 7, 1, new ByteWriter().u8(MessageType.PONG));
        }
        try (CaptureReader capture = CaptureReader.open(file)) {
            List<Integer> clients = new ArrayList<>();
            capture.forEach(event -> clients.add(event.client()));
            assertThat(clients).containsExactly(7);
            assertThat(capture.isWhole()).isFalse();
        }
    }

    @Test
    void aRunThatNeverHearsFromAServerLeavesAnEarlierFileAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("earlier"), "earlier");
        try (CaptureWriter writer = writer(file)) {
            writer.record(EventKind.JOIN, 0, 0, new ByteWriter());
        }
        assertThat(file).hasContent("earlier");
    }

    @Test
    void aHelloIsRecordedWithoutItsTokens() throws IOException {
        Path file = folder.resolve("hello");
        byte[] hello = new Hello(5, "name", "token", "login", "resume").toBytes();
        try (CaptureWriter writer = writer(file)) {
            writer.record(EventKind.UP, 0, 0, hello, 0, hello.length);
            writer.finish(Map.of());
        }
        List<Hello> recorded = new ArrayList<>();
        try (CaptureReader capture = CaptureReader.open(file)) {
            capture.forEach(event -> recorded.add(Hello.read(event.message())));
        }
        assertThat(recorded).containsExactly(new Hello(5, "name", "", "", ""));
    }

    private CaptureWriter writer(Path file) {
        return new CaptureWriter(CaptureSettings.of(file), CaptureWriter.WhenBehind.WAIT, warnings::add);
    }

    private byte[] record(int events, int bytesEach) throws IOException {
        Path file = folder.resolve("whole");
        try (CaptureWriter writer = writer(file)) {
            for (int i = 0; i < events; i++) {
                writer.record(EventKind.DOWN, 0, i, new byte[bytesEach], 0, bytesEach);
            }
            writer.finish(Map.of());
        }
        assertThat(warnings).isEmpty();
        return Files.readAllBytes(file);
    }

    private static CaptureReader open(byte[] bytes) {
        return new CaptureReader(new ByteArrayInputStream(bytes), "the capture");
    }

    private static CaptureReader read(byte[] bytes) {
        try (CaptureReader capture = open(bytes)) {
            capture.forEach(event -> {});
            return capture;
        }
    }
}
