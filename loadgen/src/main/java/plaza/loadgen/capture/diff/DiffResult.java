package plaza.loadgen.capture.diff;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.capture.RecordedRun;
import plaza.loadgen.capture.ValueText;
import plaza.loadgen.spec.server.ServerSpec;

/** How two captures compare. */
public final class DiffResult {
    /** The earliest difference: by tick, then client, then entity before event, then field. */
    record Difference(int client, long tick, StepKind kind, Detail detail, boolean isOnlyInKeys) {
        @Nullable
        String entityType() {
            return kind == StepKind.EVENT ? null : detail.type();
        }

        @Nullable
        String eventType() {
            return kind == StepKind.EVENT ? detail.type() : null;
        }
    }

    /** Of the steps of one kind. */
    static final class Count {
        long compared;
        long differing;

        @Override
        public String toString() {
            return differing + " of " + compared;
        }
    }

    /** A mirror counts at each tick on which either capture applied a frame. */
    record Counts(int clients, int differingClients, Count mirrorsOrFrames, Count events) {}

    private final DiffMode mode;
    private final CaptureReader a;
    private final CaptureReader b;
    private final @Nullable Difference first;
    private final Counts counts;

    DiffResult(DiffMode mode, CaptureReader a, CaptureReader b, @Nullable Difference first, Counts counts) {
        this.mode = mode;
        this.a = a;
        this.b = b;
        this.first = first;
        this.counts = counts;
    }

    public boolean differs() {
        return first != null;
    }

    /** Why captures in which no difference was found still cannot be called the same. */
    public List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        a.incompleteness().ifPresent(doubts::add);
        b.incompleteness().ifPresent(doubts::add);
        if (counts.clients() == 0) {
            doubts.add("There is nothing to compare: the captures have no frames for a client in common.");
        }
        return doubts;
    }

    /** The one line that {@code -q} prints. */
    public String brief() {
        return "Captures " + a.name() + " and " + b.name() + " differ";
    }

    /** Nothing, unless they differ. */
    public List<String> lines() {
        if (first == null) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        Detail detail = first.detail();
        lines.add("first difference: client " + first.client() + ", tick " + first.tick()
                + (detail.entity() == null ? "" : ", entity " + detail.entity())
                + (first.entityType() == null ? "" : " (" + ValueText.text(first.entityType()) + ")")
                + (first.eventType() == null ? "" : ", event " + ValueText.text(first.eventType())) + ", field "
                + ValueText.text(detail.field()));
        if (detail.a() == null && detail.b() == null) {
            lines.add("The values are the same, and are encoded or ordered differently.");
        } else {
            lines.add("< " + a.name() + ": " + ValueText.text(detail.a()));
            lines.add("> " + b.name() + ": " + ValueText.text(detail.b()));
        }
        lines.add(counts.differingClients() + " of " + counts.clients() + " clients differ, in "
                + counts.mirrorsOrFrames() + (mode == DiffMode.BYTES ? " frames" : " mirrors")
                + (counts.events().compared == 0 ? "" : " and " + counts.events() + " events") + " compared.");
        optionDifferences().forEach((name, values) -> lines.add(line("option ", name, values)));
        differences(settingsOf(a), settingsOf(b)).forEach((name, values) -> lines.add(line("", name, values)));
        lines.addAll(notes());
        return lines;
    }

    public Map<String, @Nullable Object> document() {
        Map<String, @Nullable Object> document = new LinkedHashMap<>();
        document.put("same", first == null && doubts().isEmpty());
        document.put("by", Names.of(mode));
        document.put("first", first == null ? null : documentOf(first));
        document.put("clients", counts.clients());
        document.put("differing_clients", counts.differingClients());
        document.put("compared", counts.mirrorsOrFrames().compared);
        document.put("differing", counts.mirrorsOrFrames().differing);
        document.put("events_compared", counts.events().compared);
        document.put("events_differing", counts.events().differing);
        document.put("options", optionDifferences());
        document.put("settings", differences(settingsOf(a), settingsOf(b)));
        document.put("notes", notes());
        return document;
    }

    private List<String> notes() {
        List<String> notes = doubts();
        if (first != null && first.isOnlyInKeys()) {
            notes.add(
                    "At the first difference the client sees the same entities under other keys. Use --by content to ignore keys.");
        }
        if (first != null && (isLive(a) || isLive(b))) {
            notes.add("Live runs join on different ticks, so their captures differ even when nothing has changed."
                    + " Compare captures from 'plaza simulate' or 'plaza replay --engine'.");
        }
        return notes;
    }

    private static Map<String, @Nullable Object> documentOf(Difference difference) {
        Map<String, @Nullable Object> document = new LinkedHashMap<>();
        document.put("client", difference.client());
        document.put("tick", difference.tick());
        document.put("entity", difference.detail().entity());
        document.put("type", difference.entityType());
        document.put("event", difference.eventType());
        document.put("field", difference.detail().field());
        document.put("a", difference.detail().a());
        document.put("b", difference.detail().b());
        return document;
    }

    private static boolean isLive(CaptureReader capture) {
        return !CaptureMetadata.SIMULATE.equals(capture.facts().get(CaptureMetadata.SOURCE));
    }

    private Map<String, List<String>> optionDifferences() {
        return differences(RecordedRun.of(a).options(), RecordedRun.of(b).options());
    }

    private static Map<String, String> settingsOf(CaptureReader capture) {
        Map<String, String> settings = RecordedRun.of(capture).loadDescription();
        for (String name : List.of(
                CaptureMetadata.WORLD,
                CaptureMetadata.SEED,
                CaptureMetadata.ENTITIES,
                CaptureMetadata.RADIUS_METRES,
                ServerSpec.TIERS,
                CaptureMetadata.SAMPLE,
                CaptureMetadata.VERSION)) {
            settings.put(name, capture.facts().getOrDefault(name, settings.getOrDefault(name, "unset")));
        }
        return settings;
    }

    /** Leaves out what only one capture knows. */
    private static Map<String, List<String>> differences(Map<String, String> ours, Map<String, String> theirs) {
        Map<String, List<String>> differences = new LinkedHashMap<>();
        ours.forEach((name, value) -> {
            String other = theirs.getOrDefault(name, value);
            if (!other.equals(value)) {
                differences.put(name, List.of(value, other));
            }
        });
        return differences;
    }

    private static String line(String prefix, String name, List<String> values) {
        return PlainText.of(prefix + name + " differs: " + values.get(0) + " against " + values.get(1));
    }
}
