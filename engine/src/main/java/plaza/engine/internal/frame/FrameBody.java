package plaza.engine.internal.frame;

import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.Runs;

/** The records of the frame that one worker is assembling. */
final class FrameBody {
    final byte[] bytes;
    int length;
    /** The records in the open run. */
    int count;

    private int runStart;

    FrameBody(int capacityBytes) {
        bytes = new byte[capacityBytes + LittleEndian.SLACK_BYTES];
    }

    void openRun() {
        runStart = length;
        length += Runs.HEADER_BYTES;
        count = 0;
    }

    /** Takes note of records that were written up to this place. */
    void wrote(int end, int records) {
        length = end;
        count += records;
    }

    /** Ends the run, or takes it back if it is empty, and gives its count. */
    int closeRun(int kind) {
        if (count == 0) {
            length = runStart;
        } else {
            Runs.writeHeader(bytes, runStart, kind, count);
        }
        return count;
    }
}
