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

/** How two captures compare. */
public final class DiffResult {
    /** The earliest difference: by tick, then client, then entity, then field. */
    record Difference(int client, long tick, DecodedStep.Detail detail) {}

    /** A step is a client's mirror at a tick on which either capture applied a frame, or one frame. */
    record Counts(int clients, int differingClients, long steps, long differingSteps) {}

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
        if (counts.steps() == 0) {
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
        DecodedStep.Detail detail = first.detail();
        lines.add("first difference: client " + first.client() + ", tick " + first.tick()
                + (detail.entity() == null ? "" : ", entity " + detail.entity()) + ", field "
                + ValueText.text(detail.field()));
        if (detail.a() == null && detail.b() == null) {
            lines.add("The values are the same, and are encoded or ordered differently.");
        } else {
            lines.add("< " + a.name() + ": " + ValueText.text(detail.a()));
            lines.add("> " + b.name() + ": " + ValueText.text(detail.b()));
        }
        lines.add(
                counts.differingClients() + " of " + counts.clients() + " clients differ, in " + counts.differingSteps()
                        + " of " + counts.steps() + (mode == DiffMode.STATE ? " mirrors" : " frames") + " compared.");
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
        document.put("compared", counts.steps());
        document.put("differing", counts.differingSteps());
        document.put("options", optionDifferences());
        document.put("settings", differences(settingsOf(a), settingsOf(b)));
        document.put("notes", notes());
        return document;
    }

    private List<String> notes() {
        List<String> notes = doubts();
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
