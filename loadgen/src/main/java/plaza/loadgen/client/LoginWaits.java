package plaza.loadgen.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import plaza.engine.text.InputException;

/**
 * How many ticks each deferred login of a simulation waited for another thread, in the order in which they were deferred.
 * That is the one input of such a run which its clients do not supply, so a capture keeps it for a replay.
 */
public final class LoginWaits {
    /** At a few characters each, they fit one block of a capture. */
    private static final int MOST_LOGINS = 2_000_000;

    private final List<Integer> ticks = new ArrayList<>();
    private boolean isFromCapture;
    private boolean isNeeded;

    /** Reads what {@link #toText} gave. */
    public static LoginWaits parse(String text) {
        LoginWaits waits = new LoginWaits();
        try {
            Pattern.compile(",")
                    .splitAsStream(text)
                    .limit(MOST_LOGINS)
                    .map(Integer::valueOf)
                    .forEach(waits.ticks::add);
        } catch (NumberFormatException damaged) {
            throw new InputException("Cannot read the capture: its list of the logins' waits is damaged.", damaged);
        }
        waits.isFromCapture = true;
        waits.isNeeded = true;
        return waits;
    }

    public boolean isFromCapture() {
        return isFromCapture;
    }

    /** The wait that a login must have in a replay. */
    public OptionalInt recordedTicks(int login) {
        return isFromCapture && login < ticks.size() ? OptionalInt.of(ticks.get(login)) : OptionalInt.empty();
    }

    /** Notes how long a login has waited so far. It is the next login, or one that has been noted before. */
    public void note(int login, int waitedTicks) {
        if (login < ticks.size()) {
            ticks.set(login, waitedTicks);
        } else if (login < MOST_LOGINS) {
            ticks.add(waitedTicks);
        }
    }

    /** Says that another thread has answered, so that the run cannot be repeated without this. */
    public void markNeeded() {
        isNeeded = true;
    }

    /** Empty if a replay needs none. */
    public Optional<String> toText() {
        return isNeeded
                ? Optional.of(ticks.stream().map(String::valueOf).collect(Collectors.joining(",")))
                : Optional.empty();
    }
}
