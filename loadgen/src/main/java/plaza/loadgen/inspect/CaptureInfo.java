package plaza.loadgen.inspect;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import plaza.engine.capture.CaptureReader;
import plaza.engine.capture.Event;
import plaza.engine.capture.EventKind;
import plaza.engine.capture.Facts;
import plaza.engine.text.PlainText;
import plaza.engine.wire.MessageType;
import plaza.loadgen.capture.RunFacts;

/** What a capture is, and how much it holds. */
public final class CaptureInfo {
    private final CaptureReader capture;
    private final Set<Integer> clients = new HashSet<>();
    private long events;
    private long frames;
    private long lastNanos;

    /** Reads the capture to its end. */
    public CaptureInfo(CaptureReader capture) {
        this.capture = capture;
        capture.forEach(this::count);
    }

    public Map<String, Object> document() {
        Map<String, String> facts = capture.facts();
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("format", capture.formatVersion());
        document.put("complete", capture.incompleteness().isEmpty());
        document.put("partial", facts.containsKey(Facts.INTERRUPTED));
        for (String name : List.of(
                Facts.SOURCE,
                Facts.VERSION,
                Facts.STARTED_AT,
                RunFacts.TARGET,
                Facts.WORLD,
                Facts.SAMPLE,
                RunFacts.INVALID)) {
            if (facts.containsKey(name)) {
                document.put(name, facts.get(name));
            }
        }
        if (facts.containsKey(Facts.SEED)) {
            document.put(Facts.SEED, RunFacts.number(facts, Facts.SEED, 0));
        }
        document.put("duration_ms", RunFacts.nanos(facts, Facts.ELAPSED_NANOS, lastNanos) / 1_000_000);
        document.put("clients", clients.size());
        document.put("events", events);
        document.put("frames", frames);
        document.put("size_bytes", capture.bytesRead());
        document.put("load", Facts.under(RunFacts.LOAD, facts));
        document.put("options", Facts.under(Facts.OPTION, facts));
        document.put("notes", Facts.under(Facts.NOTE, facts));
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

    private void count(Event event) {
        clients.add(event.client());
        events++;
        frames += event.is(EventKind.DOWN, MessageType.FRAME) ? 1 : 0;
        lastNanos = Math.max(lastNanos, event.nanos());
    }

    private static String row(String name, Object value) {
        return PlainText.of(String.format(Locale.ROOT, "%-30s %s", name, value)) + "\n";
    }
}
