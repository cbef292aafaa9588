package plaza.fuzz;

import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.ByteWriter;

/** Builds a capture whose checksums hold, whatever is in it. No fuzzer would get past them by itself. */
final class CaptureBytes {
    static final int HEADER = 1;
    static final int EVENTS = 2;
    static final int TRAILER = 3;

    private static final byte[] MAGIC = {(byte) 0x89, 'P', 'L', 'Z', 'C', 'A', 'P', '\n'};

    private final ByteWriter file = new ByteWriter();

    CaptureBytes() {
        this(1);
    }

    private CaptureBytes(int version) {
        seal(new ByteWriter().raw(MAGIC, 0, MAGIC.length).u32(version).toArray());
    }

    static byte[] of(Map<String, String> facts, List<Step> events) {
        return new CaptureBytes(facts.containsKey(CaptureMetadata.PROTOCOL) ? 2 : 1)
                .block(HEADER, facts(facts))
                .block(EVENTS, events(events))
                .block(TRAILER, new byte[0])
                .toArray();
    }

    static byte[] facts(Map<String, String> facts) {
        ByteWriter block = new ByteWriter();
        facts.forEach((name, value) -> block.text(name).text(value));
        return block.toArray();
    }

    static byte[] events(List<Step> events) {
        ByteWriter block = new ByteWriter();
        long nanos = 0;
        for (Step event : events) {
            nanos += event.delayNanos();
            CaptureEvent.writeHead(
                            block, event.kindAmong(EventKind.values()), event.who(), nanos, event.payload().length)
                    .raw(event.payload(), 0, event.payload().length);
        }
        return block.toArray();
    }

    CaptureBytes block(int kind, byte[] contents) {
        return block(kind, contents, contents.length);
    }

    CaptureBytes block(int kind, byte[] stored, int unpackedSize) {
        seal(new ByteWriter().u8(kind).u32(stored.length).u32(unpackedSize).toArray());
        seal(stored);
        return this;
    }

    byte[] toArray() {
        return file.toArray();
    }

    private void seal(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        file.raw(bytes, 0, bytes.length).u32((int) checksum.getValue());
    }
}
