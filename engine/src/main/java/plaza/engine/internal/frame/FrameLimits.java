package plaza.engine.internal.frame;

import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.Runs;
import plaza.engine.options.EngineOptions;
import plaza.engine.text.InputException;

/**
 * The sizes that bound a frame.
 *
 * @param bodyBytes the room for runs
 * @param keyBytes the share of that which unacknowledged enters and leaves may take. Every frame must repeat them all
 *     for its digest to hold, and the rest keeps updates from starving.
 */
record FrameLimits(int frameBytes, int bodyBytes, int keyBytes, int enterBudget) {
    /** The header, and those of a run of leaves, repeated enters, updates and new enters. */
    static final int OVERHEAD_BYTES = FrameHeader.MAX_BYTES + 4 * Runs.HEADER_BYTES;

    /** Room for this many of the largest record leaves some for each kind of run. */
    private static final int FEWEST_RECORDS = 8;

    static FrameLimits of(EngineOptions options, RecordFormat format) {
        int frameBytes = FramePool.largestFrameBytes(options);
        int needed = OVERHEAD_BYTES + FEWEST_RECORDS * format.maxRecordBytes();
        if (frameBytes < needed) {
            throw new InputException(("FrameBytes=%s is too small for this world, whose records take up to %s bytes."
                            + " Set it to at least %s.")
                    .formatted(frameBytes, format.maxRecordBytes(), needed));
        }
        return new FrameLimits(
                frameBytes,
                frameBytes - FrameHeader.MAX_BYTES,
                (frameBytes - OVERHEAD_BYTES) / 4 * 3,
                options.get(EngineOptions.ENTER_BUDGET_PER_FRAME));
    }
}
