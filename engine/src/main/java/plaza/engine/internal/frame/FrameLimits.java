package plaza.engine.internal.frame;

import plaza.engine.internal.wire.EventCodec;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.Notices;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.Runs;
import plaza.engine.options.EngineOptions;
import plaza.engine.text.InputException;

/**
 * The sizes that bound a frame.
 *
 * @param bodyBytes the room for runs of records
 * @param keyBytes the share of that which unacknowledged enters and leaves may take. Every frame must repeat them all
 *     for its digest to hold, and the rest keeps updates from starving.
 * @param eventBytes the room that is kept for events, which is 0 in a world with none
 */
record FrameLimits(int frameBytes, int bodyBytes, int keyBytes, int enterBudget, int eventBytes, int maxEventBytes) {
    /** The header, and those of a run of leaves, repeated enters, updates and new enters. */
    static final int OVERHEAD_BYTES = FrameHeader.MAX_BYTES + 4 * Runs.HEADER_BYTES;

    /** Room for this many of the largest record leaves some for each kind of run. */
    private static final int FEWEST_RECORDS = 8;

    static FrameLimits of(EngineOptions options, RecordFormat format) {
        int frameBytes = FramePool.largestFrameBytes(options);
        int maxEventBytes = EventCodec.maxBytes(format.catalog().schema());
        int overheadBytes = OVERHEAD_BYTES + (maxEventBytes == 0 ? 0 : Notices.EVENTS_OVERHEAD_BYTES);
        int needed = overheadBytes + FEWEST_RECORDS * format.maxRecordBytes() + maxEventBytes;
        if (frameBytes < needed) {
            throw new InputException(
                    "FrameBytes=%s is too small for this world, whose %s take up to %s bytes. Set it to at least %s."
                            .formatted(
                                    frameBytes,
                                    maxEventBytes > format.maxRecordBytes() ? "events" : "records",
                                    Math.max(maxEventBytes, format.maxRecordBytes()),
                                    needed));
        }
        int eventBytes = maxEventBytes == 0 ? 0 : maxEventBytes + (frameBytes - needed) / 4;
        int recordBytes = frameBytes - overheadBytes - eventBytes;
        return new FrameLimits(
                frameBytes,
                recordBytes + OVERHEAD_BYTES - FrameHeader.MAX_BYTES,
                recordBytes / 4 * 3,
                options.get(EngineOptions.ENTER_BUDGET_PER_FRAME),
                eventBytes,
                maxEventBytes);
    }

    /** Whether the world has events. */
    boolean hasEvents() {
        return eventBytes > 0;
    }

    /** The most that a session's events can add to its next frame. */
    int mostEventBytes(Replica replica) {
        return hasEvents()
                ? Notices.EVENTS_OVERHEAD_BYTES + Math.min(eventBytes, replica.events.dueCount() * maxEventBytes)
                : 0;
    }
}
