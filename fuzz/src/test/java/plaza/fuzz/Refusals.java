package plaza.fuzz;

import java.util.Optional;
import java.util.function.Supplier;
import plaza.engine.text.InputException;

/** The one way in which bad input may fail: with a message for the user. Anything else goes on to fail the test. */
final class Refusals {
    private Refusals() {}

    static <T> Optional<T> unlessRefused(Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (InputException refusal) {
            if (refusal.getMessage().isBlank() || refusal.getMessage().equals("null")) {
                throw new AssertionError("The refusal gives no reason.", refusal);
            }
            return Optional.empty();
        }
    }
}
