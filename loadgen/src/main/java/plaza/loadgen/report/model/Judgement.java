package plaza.loadgen.report.model;

import java.util.OptionalDouble;

/**
 * The outcome of one threshold.
 *
 * @param value what was measured, in {@code unit}, if anything was
 * @param measured the same for people, such as "61.2 ms" or "no data"
 */
public record Judgement(String expression, boolean passed, OptionalDouble value, Unit unit, String measured) {}
