package plaza.loadgen.report.model;

/** What a result comes to, with the exit code that tells a script. */
public enum Outcome {
    PASSED(0),
    /** The figures cannot be trusted, whatever the thresholds say. */
    INVALID(3),
    /** A threshold failed, or a comparison found a regression. */
    FAILED(99);

    private final int exitCode;

    Outcome(int exitCode) {
        this.exitCode = exitCode;
    }

    /** The outcome of a result; being invalid comes before failing. */
    public static Outcome of(boolean valid, boolean passed) {
        if (!valid) {
            return INVALID;
        }
        return passed ? PASSED : FAILED;
    }

    /** The code that a command exits with. */
    public int exitCode() {
        return exitCode;
    }
}
