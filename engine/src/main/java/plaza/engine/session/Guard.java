package plaza.engine.session;

import java.util.function.Consumer;
import plaza.engine.wire.Close;

/** Reports the application's faults in handling one session, without letting a client flood the log. */
final class Guard {
    private static final int MOST_REPORTS = 10;

    private final Consumer<String> warnings;
    private int reports;

    Guard(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** Gives the close for the session concerned. */
    Close report(String hook, RuntimeException fault) {
        if (reports < MOST_REPORTS) {
            reports++;
            StackTraceElement[] trace = fault.getStackTrace();
            warnings.accept("The world's %s() threw %s%s%s"
                    .formatted(
                            hook,
                            fault,
                            trace.length == 0 ? "" : " at " + trace[0],
                            reports == MOST_REPORTS ? ". No more of these will be logged." : ""));
        }
        return new Close(Close.OUR_FAULT, "the application failed in " + hook);
    }
}
