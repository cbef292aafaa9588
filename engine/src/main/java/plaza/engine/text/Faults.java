package plaza.engine.text;

/** Throws in the application's code, as a warning tells of them. */
public final class Faults {
    private Faults() {}

    /** The throw and its place, in one line. */
    public static String describe(Throwable fault) {
        StackTraceElement[] trace = fault.getStackTrace();
        return fault + (trace.length == 0 ? "" : " at " + trace[0]);
    }
}
