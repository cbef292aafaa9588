package plaza.loadgen.spec.workload;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;

/**
 * What a link does to data, in each direction.
 *
 * @param loss the chance that a datagram is lost, or that a message on a stream waits for a retransmission
 * @param jitter the most by which a delay differs from the latency, either way
 * @param reorder the chance that a datagram is held back behind later ones
 * @param duplicate the chance that a datagram comes twice
 * @param bytesPerSecond the bandwidth, or 0 for no limit
 */
public record Impairment(
        double loss,
        @JsonProperty("latency_ms") Duration latency,
        @JsonProperty("jitter_ms") Duration jitter,
        double reorder,
        double duplicate,
        long bytesPerSecond) {
    private static final Duration LONGEST_DELAY = Duration.ofMinutes(1);

    public static final Impairment NONE = new Impairment(0, Duration.ZERO, Duration.ZERO, 0, 0, 0);

    public Impairment {
        if (latency.compareTo(LONGEST_DELAY) > 0 || jitter.compareTo(LONGEST_DELAY) > 0) {
            throw new InputException("A link's latency and jitter are at most 1m each. Give less.");
        }
        if (!isChance(loss) || !isChance(reorder) || !isChance(duplicate)) {
            throw new InputException("A link's loss, reorder and duplicate are chances. Give 0% to 100%.");
        }
    }

    /** What two links in a row do. */
    public Impairment followedBy(Impairment other) {
        return new Impairment(
                either(loss, other.loss),
                latency.plus(other.latency),
                jitter.plus(other.jitter),
                either(reorder, other.reorder),
                either(duplicate, other.duplicate),
                bytesPerSecond == 0 || other.bytesPerSecond == 0
                        ? Math.max(bytesPerSecond, other.bytesPerSecond)
                        : Math.min(bytesPerSecond, other.bytesPerSecond));
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(" ").setEmptyValue("clear");
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put("loss", loss > 0 ? Units.formatPercent(loss) : "");
        parts.put("latency", latency.isZero() ? "" : Units.formatDuration(latency));
        parts.put("jitter", jitter.isZero() ? "" : Units.formatDuration(jitter));
        parts.put("reorder", reorder > 0 ? Units.formatPercent(reorder) : "");
        parts.put("duplicate", duplicate > 0 ? Units.formatPercent(duplicate) : "");
        parts.put("bandwidth", bytesPerSecond > 0 ? Units.formatSize(bytesPerSecond) + "/s" : "");
        parts.entrySet().stream().filter(part -> !part.getValue().isEmpty()).forEach(part -> text.add(part.toString()));
        return text.toString();
    }

    private static boolean isChance(double value) {
        return value >= 0 && value <= 1;
    }

    private static double either(double one, double other) {
        // Rounding can carry the sum past certainty.
        return Math.min(1, one + other - one * other);
    }
}
