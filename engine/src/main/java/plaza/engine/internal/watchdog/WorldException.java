package plaza.engine.internal.watchdog;

import java.util.Optional;
import plaza.engine.internal.support.text.Faults;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** A fault in a user's world, or in loading a bot. The message is one sentence, and then any stack, on lines of its own. */
public final class WorldException extends InputException {
    private static final long serialVersionUID = 1L;

    public WorldException(String message) {
        super(message);
    }

    /** Takes the world's name and what it threw. */
    public WorldException(String world, Throwable fault) {
        super(describe(world, fault) + "\n" + Faults.stackOf(fault), fault);
    }

    /** One sentence on what a world threw, and at which of its lines. */
    public static String describe(String world, Throwable fault) {
        Optional<WorldCall> found = WorldCall.ofAny(fault.getStackTrace());
        String place =
                found.map(call -> " in " + call.hook() + ", at " + call.place()).orElse("");
        return PlainText.of(
                "The " + found.map(WorldCall::role).orElse("world") + " " + world + " threw " + fault + place + ".");
    }
}
