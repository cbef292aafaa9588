package plaza.loadgen.client.recording;

import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;

/**
 * What was added to a histogram or a counter.
 *
 * @param amount of a sample, in nanoseconds
 * @param isOpen whether it is the length so far of something that never ended
 */
public record RecordedFigure(String name, long amount, boolean isOpen) {
    public static RecordedFigure read(ByteReader in) {
        return new RecordedFigure(in.text(), in.varint(), in.u8() != 0);
    }

    ByteWriter write(ByteWriter out) {
        return out.text(name).varint(Math.max(0, amount)).u8(isOpen ? 1 : 0);
    }
}
