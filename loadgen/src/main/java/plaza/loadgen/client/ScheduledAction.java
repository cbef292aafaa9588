package plaza.loadgen.client;

/** Something that a bot does on a schedule of its own, which no delay moves. */
interface ScheduledAction {
    long dueNanos();

    /** Does the one thing that is due. */
    void run(long nowNanos);
}
