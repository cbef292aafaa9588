package plaza.loadgen.spec.server;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import plaza.engine.internal.support.text.Faults;

/** Puts a world's stacks on standard error, beside what it prints. A report or a display has room only for a sentence. */
public final class WorldLog {
    /** One command may run a world many times, and it fails alike in each. */
    private static final Set<String> SHOWN = ConcurrentHashMap.newKeySet();

    private WorldLog() {}

    /** Shows a warning at once, for a thread that cannot reach the run's display. */
    public static void warn(String warning) {
        split(warning, sentence -> System.err.println("warning: " + sentence));
    }

    /** Shows a warning about a world, however many times the world is made. */
    static void warnOnce(String warning) {
        if (SHOWN.add(warning)) {
            warn(warning);
        }
    }

    /** Passes on a warning's sentence, and shows any stack that follows it, unless that has been shown. */
    public static void split(String warning, Consumer<String> sentences) {
        String[] parts = Faults.plain(warning).split("\n", 2);
        sentences.accept(parts[0]);
        if (parts.length > 1 && SHOWN.add(parts[1])) {
            System.err.println(parts[1]);
        }
    }
}
