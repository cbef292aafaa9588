package plaza.loadgen.capture.inspect;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.client.Client;
import plaza.engine.client.Frame;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.FrameRecords;
import plaza.loadgen.capture.MirrorBuilder;
import plaza.loadgen.capture.RecordFormats;
import plaza.loadgen.capture.WorldEvents;

/** Whether each frame that a client applied leaves its mirror as the frame's digests say. */
public final class Verification implements CaptureCheck {
    private final CaptureReader capture;
    private final WorldEventCount eventCount = new WorldEventCount();
    private long keyDigests;
    private long valueDigests;
    private long mismatches;
    private String firstMismatch = "";

    /** Reads the capture to its end, which checks its checksums too. */
    public Verification(CaptureReader capture) {
        this.capture = capture;
        MirrorBuilder mirrors = new MirrorBuilder(capture.isFromServer(), this::count);
        RecordFormats formats = new RecordFormats();
        WorldEvents worldEvents = new WorldEvents(eventCount);
        capture.forEach(event -> {
            formats.observe(event);
            worldEvents.accept(event);
            requireDecodable(event, formats.of(event.client()));
            // A client that corrupts its own mirror on purpose says nothing about the frames.
            if (event.kind() != EventKind.CORRUPT) {
                mirrors.accept(event);
            }
        });
    }

    public long keyDigests() {
        return keyDigests;
    }

    @Override
    public Map<String, Object> document() {
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("ok", capture.isWhole() && mismatches == 0);
        document.put("complete", capture.incompleteness().isEmpty());
        document.put("key_digests", keyDigests);
        document.put("value_digests", valueDigests);
        document.put("mismatches", mismatches);
        eventCount.addTo(document);
        return document;
    }

    @Override
    public String text() {
        return capture.name() + ": the checksums hold; " + keyDigests + " key digests and " + valueDigests
                + " value digests checked, " + mismatches + " wrong";
    }

    @Override
    public void requireSound() {
        if (mismatches > 0) {
            throw new InputException(
                    "The frames in " + capture.name() + " do not all give their digests. The first is for "
                            + firstMismatch + ". See it with 'plaza capture dump --records'.");
        }
        if (!capture.isWhole()) {
            throw new InputException(capture.incompleteness().orElseThrow());
        }
    }

    /** A client would only close its connection over such a frame, and no digest would fail. */
    private static void requireDecodable(CaptureEvent event, @Nullable RecordFormat format) {
        if (format != null && event.is(EventKind.DOWN, MessageType.FRAME)) {
            FrameRecords records = new FrameRecords(event, format);
            boolean hasMore = true;
            while (hasMore) {
                hasMore = records.next();
            }
        }
    }

    private void count(int id, Frame frame, Client receiver, boolean matchesDigests) {
        keyDigests++;
        valueDigests += frame.checksValues() ? 1 : 0;
        if (!matchesDigests && mismatches++ == 0) {
            firstMismatch = "client " + id + " at tick " + frame.tick() + ", whose mirror held "
                    + receiver.mirror().size() + " entities";
        }
    }
}
