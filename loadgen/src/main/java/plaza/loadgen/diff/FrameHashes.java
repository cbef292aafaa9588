package plaza.loadgen.diff;

import java.util.function.Consumer;
import plaza.engine.capture.Event;
import plaza.engine.capture.EventKind;
import plaza.engine.rules.SetDigest;
import plaza.engine.wire.ByteReader;
import plaza.engine.wire.ByteWriter;
import plaza.engine.wire.FrameHeader;
import plaza.engine.wire.MessageType;
import plaza.engine.wire.Words;
import plaza.loadgen.capture.Formats;

/** Hashes each frame, less the parts that tell the time. */
final class FrameHashes implements Consumer<Event> {
    private final Lens.Steps steps;
    private final Formats formats = new Formats();
    private final FrameHeader header = new FrameHeader();
    private final ByteWriter timeless = new ByteWriter();

    FrameHashes(Lens.Steps steps) {
        this.steps = steps;
    }

    @Override
    public void accept(Event event) {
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
            hash = SetDigest.mix(hash + Words.getLong(padded, at));
        }
        steps.onStep(event.client(), header.tick, hash, () -> Picture.of(event, formats.of(event.client())));
    }
}
