package plaza.loadgen.spec.worlds.trajectory;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.text.InputException;

/**
 * What the user says of a trajectory file. A null leaves that to the file.
 *
 * @param columns the name of each column in turn, with commas between them
 * @param unit the length of 1 in the file's coordinates, such as {@code cm} or {@code 0.04m}
 */
public record TrajectoryFormat(
        @Nullable String columns,
        @Nullable Double frameRateHz,
        @Nullable String unit) {
    public static final TrajectoryFormat UNSTATED = new TrajectoryFormat(null, null, null);

    private static final String COLUMNS = "columns";
    private static final String FRAME_RATE = "frame-rate";
    private static final String UNIT = "unit";

    /** A million a second suits a file that counts time in microseconds. */
    private static final int MAX_FRAME_RATE_HZ = 1_000_000;

    private static final double MIN_FRAME_RATE_HZ = 0.001;

    public TrajectoryFormat {
        if (columns != null) {
            ColumnPositions.parse(columns);
        }
        if (frameRateHz != null && !(frameRateHz >= MIN_FRAME_RATE_HZ && frameRateHz <= MAX_FRAME_RATE_HZ)) {
            throw new InputException("The frame rate cannot be " + frameRateHz + ". Give " + MIN_FRAME_RATE_HZ + " to "
                    + MAX_FRAME_RATE_HZ + ".");
        }
        if (unit != null) {
            Lengths.parseMetres(unit);
        }
    }

    /** The format that {@link #asText} gave. */
    public static TrajectoryFormat fromText(Map<String, String> text) {
        String rate = text.get(FRAME_RATE);
        return new TrajectoryFormat(
                text.get(COLUMNS), rate == null ? null : Numbers.parseDecimal(rate), text.get(UNIT));
    }

    public TrajectoryFormat withColumns(String value) {
        return new TrajectoryFormat(value, frameRateHz, unit);
    }

    public TrajectoryFormat withFrameRateHz(double value) {
        return new TrajectoryFormat(columns, value, unit);
    }

    public TrajectoryFormat withUnit(String value) {
        return new TrajectoryFormat(columns, frameRateHz, value);
    }

    /** What is stated, by the name of its flag. */
    public Map<String, String> asText() {
        Map<String, String> text = new LinkedHashMap<>();
        Optional.ofNullable(columns).ifPresent(value -> text.put(COLUMNS, value));
        Optional.ofNullable(frameRateHz).ifPresent(value -> text.put(FRAME_RATE, value.toString()));
        Optional.ofNullable(unit).ifPresent(value -> text.put(UNIT, value));
        return text;
    }
}
