package plaza.loadgen.client.bot;

import java.util.concurrent.Callable;
import plaza.engine.internal.watchdog.WorldCall;
import plaza.loadgen.api.Bot;

/** A bot that is ready for a run, with the way to make an instance for each client. */
public record LoadedBot(String name, Callable<Bot> factory) {
    /** Where a stack is in the bot's code, such as {@code " in think(), at Hunter.think(Hunter.java:12)"}, if it is. */
    public String placeIn(StackTraceElement[] stack) {
        return WorldCall.inPackageOf(name, stack)
                .map(call -> " in " + call.hook() + ", at " + call.place())
                .orElse("");
    }
}
