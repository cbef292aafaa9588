package plaza.loadgen.report.model;

/** What a result comes to. */
public enum Outcome {
    PASSED,
    /** The figures cannot be trusted, whatever the thresholds say. */
    INVALID,
    /** A threshold failed, or a comparison found a regression. */
    FAILED;

    /** The outcome of a result; being invalid comes before failing. */
    public static Outcome of(boolean valid, boolean passed) {
        if (!valid) {
            return INVALID;
        }
        return passed ? PASSED : FAILED;
    }
}
