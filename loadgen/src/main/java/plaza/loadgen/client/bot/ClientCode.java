package plaza.loadgen.client.bot;

import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.watchdog.WorldCall;

/** A bot, a cohort's steps or a user's protocol, as messages name it. */
public record ClientCode(Role role, String name) {
    /** The time that steps take is the generator's own. The others are the user's code. */
    public enum Role {
        BOT,
        STEPS,
        PROTOCOL
    }

    /** Where a stack is in the class's code, such as {@code " in think(), at Hunter.think(Hunter.java:12)"}, if it is. */
    public String placeIn(StackTraceElement[] stack) {
        return WorldCall.inPackageOf(name, stack)
                .map(call -> " in " + call.hook() + ", at " + call.place())
                .orElse("");
    }

    @Override
    public String toString() {
        return role == Role.STEPS ? name : Names.of(role) + " " + name;
    }
}
