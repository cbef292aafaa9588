package plaza.loadgen.report.model;

import java.util.Objects;
import java.util.OptionalDouble;

/**
 * The outcome of one threshold.
 *
 * @param value what was measured, in {@code unit}, if anything was
 * @param measured the same for people, such as "61.2 ms" or "no data"
 */
public record Judgement(String expression, boolean passed, OptionalDouble value, Unit unit, String measured) {
    /** A saved report has null for no value. */
    public Judgement {
        value = Objects.requireNonNullElse(value, OptionalDouble.empty());
    }

    public String describe() {
        return expression + " (measured: " + measured + ")";
    }
}
