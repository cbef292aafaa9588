package plaza.loadgen.client.bot;

import plaza.engine.internal.watchdog.WorldCall;
import plaza.loadgen.spec.workload.BotSpec;

/**
 * A bot that is ready for a run, with the way to make an instance for each client.
 *
 * @param isUsersCode false for steps, whose time is the generator's own
 */
public record LoadedBot(String name, boolean isUsersCode, BotSpec.Factory factory) {
    /** Where a stack is in the bot's code, such as {@code " in think(), at Hunter.think(Hunter.java:12)"}, if it is. */
    public String placeIn(StackTraceElement[] stack) {
        return WorldCall.inPackageOf(name, stack)
                .map(call -> " in " + call.hook() + ", at " + call.place())
                .orElse("");
    }
}
