package plaza.engine.capture;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.text.InputException;

/**
 * What to record, and where.
 *
 * @param file is replaced once there is something to put in it; {@code -} is standard output
 * @param sample the share of the clients to record, above 0 and at most 1
 * @param facts go into the header
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
public record CaptureSettings(Path file, double sample, Map<String, String> facts) {
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    /** Checks the sample. */
    public CaptureSettings {
        if (!(sample > 0 && sample <= 1)) {
            throw new InputException("A capture's sample must be above 0% and at most 100%.");
        }
        facts = Collections.unmodifiableMap(new LinkedHashMap<>(facts));
    }

    /** Records every client. */
    public static CaptureSettings of(Path file) {
        return new CaptureSettings(file, 1, Map.of());
    }

    /** With another share of the clients. */
    public CaptureSettings withSample(double share) {
        return new CaptureSettings(file, share, facts);
    }

    /** With a note of the application's own, such as its build, which {@code plaza capture info} shows. */
    public CaptureSettings withNote(String name, String value) {
        return withFacts(Map.of(CaptureMetadata.NOTE + name, value));
    }

    /**
     * With more facts, which replace any of the same name.
     *
     * @hidden
     */
    public CaptureSettings withFacts(Map<String, String> more) {
        Map<String, String> all = new LinkedHashMap<>(facts);
        all.putAll(more);
        return new CaptureSettings(file, sample, all);
    }

    /**
     * Whether a client is in the sample. Cohorts take turns among the numbers, so every nth would miss some.
     *
     * @hidden
     */
    public boolean includes(int client) {
        return client * GOLDEN_RATIO % 1 < sample;
    }
}
