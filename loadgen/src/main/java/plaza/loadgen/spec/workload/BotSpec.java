package plaza.loadgen.spec.workload;

import java.util.function.Consumer;
import plaza.loadgen.api.Bot;

/** The bot that a cohort's clients run. */
public interface BotSpec {
    /** Makes one client's instance. */
    @FunctionalInterface
    interface Factory {
        /** A warning goes into the report once, however often it is given. */
        Bot create(ClientValues values, Consumer<String> warnings) throws Exception;
    }

    /** What messages call it. */
    String name();

    /** What tells it from any other bot in a report's workload. It is the same on every machine, and holds no secret. */
    String description();

    /** Gets it ready for one run, and gives the way to make an instance for each client. */
    Factory load();
}
