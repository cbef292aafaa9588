package plaza.loadgen.capture.diff;

import java.util.function.Consumer;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.rules.SetDigest;
import plaza.loadgen.capture.RecordFormats;

/** Hashes each frame, leaving out the parts that depend on when it was sent. */
final class FrameHashes implements Consumer<CaptureEvent> {
    private final StepKind.Listener steps;
    private final RecordFormats formats = new RecordFormats();
    private final FrameHeader header = new FrameHeader();
    private final ByteWriter withoutTimes = new ByteWriter();

    FrameHashes(StepKind.Listener steps) {
        this.steps = steps;
    }

    @Override
    public void accept(CaptureEvent event) {
        formats.observe(event);
        if (!event.is(EventKind.DOWN, MessageType.FRAME)) {
            return;
        }
        ByteReader in = event.readFrame(header);
        header.hasEcho = false;
        header.scheduledMicros = 0;
        header.stallMicros = 0;
        header.write(withoutTimes.clear());
        int length =
                withoutTimes.raw(event.bytes(), in.position(), in.remaining()).length();
        byte[] padded = withoutTimes.u64(0).array();
        long hash = length;
        for (int at = 0; at < length; at += Long.BYTES) {
            hash = SetDigest.mix(hash + LittleEndian.getLong(padded, at));
        }
        steps.onStep(event.client(), header.tick, hash, () -> DecodedStep.of(event, formats.of(event.client())));
    }
}
