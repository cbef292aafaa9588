package plaza.loadgen.spec.workload;

import java.util.concurrent.Callable;
import plaza.loadgen.api.Bot;

/** The bot that a cohort's clients run. */
public interface BotSpec {
    /** What messages call it. */
    String name();

    /** What tells it from any other bot in a report's workload. It is the same on every machine, and holds no secret. */
    String description();

    /** Gets it ready for one run, and gives the way to make an instance for each client. */
    Callable<Bot> load();
}
