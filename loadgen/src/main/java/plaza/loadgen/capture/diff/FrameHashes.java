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
import plaza.loadgen.capture.Formats;

/** Hashes each frame, less the parts that tell the time. */
final class FrameHashes implements Consumer<CaptureEvent> {
    private final DiffMode.Steps steps;
    private final Formats formats = new Formats();
    private final FrameHeader header = new FrameHeader();
    private final ByteWriter timeless = new ByteWriter();

    FrameHashes(DiffMode.Steps steps) {
        this.steps = steps;
    }

    @Override
    public void accept(CaptureEvent event) {
        formats.observe(event);
        if (!event.is(EventKind.DOWN, MessageType.FRAME)) {
            return;
        }
        ByteReader in = event.message();
        header.read(in);
        header.hasEcho = false;
        header.scheduledMicros = 0;
        header.stallMicros = 0;
        header.write(timeless.clear());
        int length = timeless.raw(event.bytes(), in.position(), in.remaining()).length();
        byte[] padded = timeless.u64(0).array();
        long hash = length;
        for (int at = 0; at < length; at += Long.BYTES) {
            hash = SetDigest.mix(hash + LittleEndian.getLong(padded, at));
        }
        steps.onStep(event.client(), header.tick, hash, () -> DecodedStep.of(event, formats.of(event.client())));
    }
}
