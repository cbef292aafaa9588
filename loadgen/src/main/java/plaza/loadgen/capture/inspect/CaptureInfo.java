package plaza.loadgen.capture.inspect;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.capture.RecordedRun;
import plaza.loadgen.capture.RecordedWires;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.capture.WorldEvents;
import plaza.loadgen.client.recording.RecordedMessage;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.ProtocolSpec;

/** What a capture is, and how much it holds. */
public final class CaptureInfo {
    private final CaptureReader capture;
    private final Set<Integer> clients = new HashSet<>();
    private final WorldEventCount eventCount = new WorldEventCount();
    private final WorldEvents worldEvents = new WorldEvents(eventCount);
    private final RecordedWires wires = new RecordedWires();
    private long refusals;
    private long events;
    private long frames;
    private long messages;
    private long messagesSent;
    private long lastNanos;

    /** Reads the capture to its end. */
    public CaptureInfo(CaptureReader capture) {
        this.capture = capture;
        capture.forEach(this::count);
    }

    public Map<String, Object> document() {
        Map<String, String> metadata = capture.facts();
        RecordedRun run = RecordedRun.of(capture);
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("format", capture.formatVersion());
        document.put("complete", capture.incompleteness().isEmpty());
        document.put("partial", metadata.containsKey(CaptureMetadata.INTERRUPTED));
        for (String name : List.of(
                CaptureMetadata.SOURCE,
                CaptureMetadata.PROTOCOL,
                CaptureMetadata.VERSION,
                CaptureMetadata.STARTED_AT,
                RunMetadata.TARGET,
                CaptureMetadata.WORLD,
                ServerSpec.TIERS,
                CaptureMetadata.SAMPLE,
                RunMetadata.INVALID)) {
            if (metadata.containsKey(name)) {
                document.put(name, metadata.get(name));
            }
        }
        if (metadata.containsKey(CaptureMetadata.SEED)) {
            document.put(CaptureMetadata.SEED, run.seed());
        }
        if (!wires.all().isEmpty()) {
            document.put(ProtocolSpec.WIRE, Run.describeWires(wires.all()));
        }
        document.put("duration_ms", run.elapsedNanosOr(lastNanos) / 1_000_000);
        document.put("clients", clients.size());
        document.put("events", events);
        if (capture.holdsMessages()) {
            document.put("messages", messages);
            document.put("messages_sent", messagesSent);
        } else {
            document.put("frames", frames);
        }
        eventCount.addTo(document);
        if (refusals > 0) {
            document.put("refusals", refusals);
        }
        document.put("size_bytes", capture.bytesRead());
        document.put("load", run.loadDescription());
        document.put("options", run.options());
        document.put("notes", CaptureMetadata.under(CaptureMetadata.NOTE, metadata));
        return document;
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        document().forEach((name, value) -> {
            if (value instanceof Map<?, ?> group) {
                text.append(group.isEmpty() ? "" : name + "\n");
                group.forEach((part, setting) -> text.append(row("  " + part, setting)));
            } else {
                text.append(row(name, value));
            }
        });
        return text.toString();
    }

    private void count(CaptureEvent event) {
        clients.add(event.client());
        events++;
        frames += event.is(EventKind.DOWN, MessageType.FRAME) ? 1 : 0;
        lastNanos = Math.max(lastNanos, event.nanos());
        if ((event.kind() == EventKind.RECEIVED || event.kind() == EventKind.SENT)
                && !RecordedMessage.read(event).isOverhead()) {
            messages += event.kind() == EventKind.RECEIVED ? 1 : 0;
            messagesSent += event.kind() == EventKind.SENT ? 1 : 0;
        }
        try {
            wires.accept(event);
            worldEvents.accept(event);
            refusals += event.is(EventKind.DOWN, MessageType.CLOSE)
                            && Close.read(event.message()).code() == Close.REFUSED
                    ? 1
                    : 0;
        } catch (WireException nonsenseFromThePeer) {
            // The capture itself is sound, and verify is the command that judges the messages.
        }
    }

    private static String row(String name, Object value) {
        return PlainText.of(String.format(Locale.ROOT, "%-30s %s", name, value)) + "\n";
    }
}
