package plaza.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.support.HeapShare;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Echo;
import plaza.engine.internal.wire.EventCodec;
import plaza.engine.internal.wire.Features;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.Runs;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.rules.FullCause;
import plaza.engine.rules.Keys;
import plaza.engine.rules.SetDigest;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.Playback;
import plaza.loadgen.capture.inspect.Dump;
import plaza.loadgen.report.json.ReportReader;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.HistogramCodec;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Unit;

/** Servers and files that ask for more memory than this module's tests have. */
class SmallHeapTest implements ClientListener {
    private static final int INDEX_BITS = Keys.MAX_INDEX_BITS;
    private static final int TEXT_BYTES = 4096;
    private static final Field LINE = Field.text("line", TEXT_BYTES);
    private static final EventType SAID = EventType.of(
            "said",
            IntStream.range(0, 15)
                    .mapToObj(i -> Field.text("f" + i, TEXT_BYTES))
                    .toArray(Field[]::new));

    /** Every row of a mirror is as wide as the widest type needs. */
    private static final Schema SCHEMA = Schema.of(
                    "greedy",
                    Space.of(0, 0, 1, 1, 1),
                    EntityType.of("dot"),
                    EntityType.of("sign", LINE),
                    new EntityType(
                            "wide",
                            IntStream.range(0, 31)
                                    .mapToObj(i -> Field.int64("f" + i))
                                    .toList()))
            .withEvents(SAID);

    private final Client client =
            new Client(ClientSettings.defaults(), new ClockOffset(), new Playback.DiscardingUplink(true), this);
    private final FrameHeader header = new FrameHeader();
    private final SetDigest keys = new SetDigest();
    private final List<Close> closes = new ArrayList<>();

    @BeforeAll
    static void requireASmallHeap() {
        assumeTrue(Runtime.getRuntime().maxMemory() <= 256 << 20, "It needs the heap that this module's pom.xml sets.");
    }

    @Test
    void aServerCannotFillTheHeapWithEntities() {
        assertClosedBy("the entities in view", () -> enters(50_000, 0, new byte[0]));
    }

    @Test
    void aServerCannotFillTheHeapWithTheirTexts() {
        byte[] text = new ByteWriter().text("x".repeat(TEXT_BYTES)).toArray();

        assertClosedBy("the texts in view", () -> enters(200, 1, text));
    }

    @Test
    void aServerCannotFillTheHeapWithFramesForAHiddenTab() {
        client.pause(0);

        assertClosedBy("the frames that wait", () -> new byte[1 << 20]);
    }

    @Test
    void aServerCannotFillTheHeapWithEventsForAHiddenTab() {
        ByteWriter body = new ByteWriter();
        EventCodec.writeBody(
                body, SCHEMA, SAID, Collections.nCopies(SAID.fields().size(), "x".repeat(TEXT_BYTES)));
        ByteWriter event = new ByteWriter();
        EventCodec.write(event, header, 0, 0, body.toArray());
        client.pause(0);

        assertClosedBy("the events that wait", () -> {
            header.notices.setEvents(header.sequence, event);
            return new byte[0];
        });
    }

    @Test
    void aReportCannotFillTheHeapWithHistogramsOfOneHugeSample() {
        Histogram huge = new Histogram(3);
        huge.recordValue(1L << 61);
        ObjectNode report = ReportWriter.tree(SmallRun.ON_TCP.report());
        ObjectNode cohort = report.withObject("/cohorts/teleport");
        ObjectNode saved = cohort.withObject("/histograms/rtt")
                .put("count", 1)
                .put("hdr", HistogramCodec.encode(Distribution.of(Unit.MILLISECONDS, huge, 0)));
        IntStream.range(0, Tally.MAX_CUSTOM)
                .forEach(i -> cohort.withObject("/histograms").set("timer" + i, saved));
        IntStream.range(1, 64).forEach(i -> report.withObject("/cohorts").set("cohort" + i, cohort));

        assertThatThrownBy(() -> ReportReader.parse(report.toString()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("its histograms take more than " + HeapShare.describe());
    }

    @Test
    void aRoomWhoseObjectsEachHoldTheNextTwiceIsTooLargeToDump() {
        // One class, with two fields of that class. Their names are long, to reach the limit soon.
        String schema = "8001ff01800002ff0280008203ff03800004800105ff0480d9c8" + "61".repeat(200)
                + "81a37265668200ff0580d9c8" + "62".repeat(200) + "81a37265668200";
        StringBuilder state = new StringBuilder("0e");
        IntStream.range(1, 60).forEach(id -> state.append("80%1$02x81%1$02xff%1$02x".formatted(id)));
        byte[] capture = CaptureBytes.of(
                MessageRuns.factsOf("colyseus"),
                MessageRuns.session(
                        MessageRuns.bytes(MessageRuns.HANDSHAKE_START + schema), MessageRuns.bytes(state.toString())));
        CaptureReader reader = new CaptureReader(new ByteArrayInputStream(capture), "room");
        List<String> lines = new ArrayList<>();

        reader.forEach(Dump.of(
                reader,
                new Dump.Filter(Set.of(), Set.of(), Set.of("state"), 0, Long.MAX_VALUE),
                line -> lines.add(line.text())));

        assertThat(lines).singleElement().asString().contains("too large to show");
    }

    @Override
    public void onClosed(int code, String reason, long nowNanos) {
        closes.add(new Close(code, reason));
    }

    /** Sends frames with these bodies, 20 ms apart, for as long as the client takes them. */
    private void assertClosedBy(String what, Supplier<byte[]> bodies) {
        client.start(0);
        client.onConnected(0);
        RecordFormat format = new RecordFormat(new Catalog(SCHEMA, Catalog.MAX_FRAME_BYTES, 1024, 1));
        byte[] welcome = new Welcome(new Echo(), 1, false, "", -1, format, Features.EXTENDED).toBytes();
        client.onMessage(welcome, 0, welcome.length, 0);
        header.indexBits = INDEX_BITS;
        for (; closes.isEmpty(); header.sequence++) {
            header.fullCause = header.sequence == 0 ? FullCause.JOIN : null;
            header.scheduledMicros = header.sequence * 20_000;
            byte[] body = bodies.get();
            header.keyDigest = keys.value();
            ByteWriter frame = new ByteWriter();
            header.write(frame);
            frame.raw(body, 0, body.length);
            client.onMessage(frame.array(), 0, frame.length(), header.scheduledMicros * 1000);
        }

        assertThat(closes)
                .containsExactly(new Close(Close.TOO_LARGE, what + " take more than " + HeapShare.describe()));
    }

    /** A run of new entities of one type, each with these bytes after its position. */
    private byte[] enters(int count, int type, byte[] wideValues) {
        int keyBits = INDEX_BITS + Keys.GENERATION_BITS;
        ByteWriter run = new ByteWriter().u8(0).u8(0).u8(0);
        Runs.writeHeader(run.array(), 0, Runs.ENTERS, count);
        for (int i = 0; i < count; i++) {
            long key = Keys.of(keys.count(), 0);
            keys.add(key);
            // The type and the position take two bits each.
            byte[] record = new ByteWriter().u64(key | (long) type << keyBits).toArray();
            run.raw(record, 0, LittleEndian.bytesFor(keyBits + 4)).raw(wideValues, 0, wideValues.length);
        }
        return run.toArray();
    }
}
