package plaza.cli;

/** The exit codes that scripts rely on. Where several apply, the order is: interrupted, 2, 3, 99. */
final class Exit {
    /** Done, with thresholds met and captures the same. */
    static final int OK = 0;
    /** {@code diff} found a difference. */
    static final int CAPTURES_DIFFER = 1;
    /** Bad usage or input, or trouble such as a server that cannot be reached. */
    static final int TROUBLE = 2;
    /** The measurement is not valid, and the report says why. */
    static final int INVALID_MEASUREMENT = 3;
    /** A threshold failed, or {@code compare} found a regression. */
    static final int THRESHOLD_FAILED = 99;
    /** Stopped by SIGINT. */
    static final int INTERRUPTED = 130;
    /** The reader of standard output left; shells give the same code for SIGPIPE. */
    static final int PIPE_CLOSED = 141;
    /** Stopped by SIGTERM. */
    static final int TERMINATED = 143;

    private Exit() {}
}
