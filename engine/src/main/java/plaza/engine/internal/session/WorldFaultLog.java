package plaza.engine.internal.session;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import plaza.engine.internal.support.text.Faults;
import plaza.engine.internal.watchdog.WorldCall;
import plaza.engine.internal.watchdog.WorldException;
import plaza.engine.internal.wire.Close;

/** Reports the application's faults in handling one session, without letting a client flood the log. */
final class WorldFaultLog {
    private static final int MOST_REPORTS = 10;

    private final Consumer<String> warnings;
    private final Set<List<StackTraceElement>> shownStacks = new HashSet<>();
    private int reports;

    WorldFaultLog(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** Gives the close for the session concerned. Takes any throw, since other JVM languages check none. */
    Close report(String hook, Throwable fault) {
        if (fault instanceof OutOfMemoryError everyonesTrouble) {
            throw everyonesTrouble;
        }
        if (reports < MOST_REPORTS) {
            reports++;
            String world =
                    WorldCall.ofAny(fault.getStackTrace()).map(WorldCall::world).orElse("in " + hook + "()");
            warnings.accept(WorldException.describe(world, fault)
                    + (reports == MOST_REPORTS ? " No more of these will be logged." : "")
                    + (shownStacks.add(List.of(fault.getStackTrace())) ? "\n" + Faults.stackOf(fault) : ""));
        }
        return new Close(Close.OUR_FAULT, "the application failed in " + hook);
    }
}
