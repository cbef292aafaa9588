package plaza.cli.process;

import plaza.loadgen.report.model.Outcome;

/** The exit codes that scripts rely on. Where several apply, the order is: interrupted, 2, 3, 99. */
public final class Exit {
    /** Done, with thresholds met and captures the same. */
    public static final int OK = 0;
    /** {@code diff} found a difference. */
    public static final int CAPTURES_DIFFER = 1;
    /** Bad usage or input, or trouble such as a server that cannot be reached. */
    public static final int TROUBLE = 2;
    /** The measurement is not valid, and the report says why. */
    public static final int INVALID_MEASUREMENT = 3;
    /** A threshold failed, or {@code compare} found a regression. */
    public static final int THRESHOLD_FAILED = 99;
    /** Stopped by SIGINT. */
    public static final int INTERRUPTED = 130;
    /** The reader of standard output left; shells give the same code for SIGPIPE. */
    public static final int PIPE_CLOSED = 141;
    /** Stopped by SIGTERM. */
    public static final int TERMINATED = 143;

    private Exit() {}

    public static int of(Outcome outcome) {
        return switch (outcome) {
            case PASSED -> OK;
            case INVALID -> INVALID_MEASUREMENT;
            case FAILED -> THRESHOLD_FAILED;
        };
    }
}
