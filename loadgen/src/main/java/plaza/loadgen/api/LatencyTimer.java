package plaza.loadgen.api;

/** One wait for an answer, from {@link Player#startTimer}. */
public interface LatencyTimer {
    /** Records the time since it started. Gives false, and does nothing, if it was no longer running. */
    boolean stop();

    /** Ends it with no sample and no timeout, for when no answer is due after all. */
    void cancel();

    /** Whether it has yet to be stopped or cancelled, or to time out. */
    boolean isRunning();

    /** Sets what to do if it times out, and gives this timer. */
    LatencyTimer onTimeout(Runnable action);
}
