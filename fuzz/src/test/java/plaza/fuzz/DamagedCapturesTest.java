package plaza.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.client.ClientSettings;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.replay.EngineReplay;
import plaza.loadgen.capture.replay.OfflineReplay;
import plaza.loadgen.capture.replay.ReplayScripts;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;

/** Captures whose checksums hold, and whose contents are wrong or rare. */
class DamagedCapturesTest {
    private final Map<String, String> facts = new HashMap<>(SmallRun.ON_TCP.facts());
    private final List<Step> events = new ArrayList<>(SmallRun.ON_TCP.events());

    @ParameterizedTest
    @EnumSource(names = {"COMMAND", "PACE", "CORRUPT"})
    void anInputThatIsCutShortIsRefusedBeforeTheReplayStarts(EventKind kind) {
        events.add(new Step(kind.ordinal(), 0, 0, new byte[] {(byte) 0x80}));
        assertRefused("is damaged in the block at offset");
    }

    @ParameterizedTest
    @CsvSource({"ramp_nanos,-1", "planned_nanos,-1", "elapsed_nanos,-1", "clients,4294967297", "entities,4294967297"})
    void aNumberOutOfItsRangeIsRefused(String name, String value) {
        facts.put(name, value);
        assertRefused("its " + name + " is '" + value + "'");
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, -1})
    void aLossThatIsNoChanceIsRefused(double loss) {
        ByteWriter card =
                new ByteWriter().text("teleport").varint(0).u64(0).u8(1).u8(0);
        card.f64(loss).varint(0).varint(0).f64(0).f64(0).varint(0);
        events.set(0, new Step(EventKind.CLIENT.ordinal(), 0, 0, card.toArray()));
        assertRefused("are chances");
    }

    @Test
    void aHeaderOfCountlessFactsIsRefused() {
        IntStream.range(0, 10_000).forEach(number -> facts.put("note." + number, ""));
        assertRefused("more than 10000 facts");
    }

    @Test
    void aCommandThatFallsDueWhileItsClientJoinsAgainIsNotSent() {
        Step command = SmallRun.ON_TCP.eventsOf(EventKind.COMMAND).get(0);
        int after = events.indexOf(command) + 1;
        Step join = new Step(EventKind.JOIN.ordinal(), 0, 0, new byte[] {0});
        events.subList(after, events.size()).clear();
        events.addAll(List.of(join, new Step(command.kind(), 0, 0, command.payload())));

        assertThat(replayOffline().count(Counter.COMMANDS)).isEqualTo(1);
        ReplayScripts cast = new ReplayScripts(open(), 1, false, List.of());
        Report onEngine = new EngineReplay(cast).run(SmallRun.SERVER, cast, Supervisor.NONE);
        assertThat(onEngine.total().count(Counter.COMMANDS)).isEqualTo(1);
    }

    @Test
    void aFrameWithAnAbsurdSequenceEndsTheSessionAndCountsNoLoss() {
        FrameHeader header = new FrameHeader();
        header.sequence = 1L << 52;
        header.indexBits = 1;
        ByteWriter frame = new ByteWriter();
        header.write(frame);
        events.add(events.size() / 2, new Step(EventKind.DOWN.ordinal(), 0, 0, frame.toArray()));

        Figures figures = replayOffline();
        assertThat(figures.count(Counter.LOST_FRAMES)).isZero();
        assertThat(figures.closes()).containsEntry(Close.PROTOCOL_ERROR, 1L);
    }

    private Figures replayOffline() {
        return new OfflineReplay(open(), ClientSettings.defaults())
                .run(() -> false)
                .build()
                .total();
    }

    private CaptureReader open() {
        return new CaptureReader(new ByteArrayInputStream(CaptureBytes.of(facts, events)), "damaged");
    }

    private void assertRefused(String reason) {
        assertThatThrownBy(() -> new EngineReplay(new ReplayScripts(open(), 1, false, List.of())).server(same -> same))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(reason);
    }
}
