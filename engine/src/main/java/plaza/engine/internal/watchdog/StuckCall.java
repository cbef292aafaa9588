package plaza.engine.internal.watchdog;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import plaza.engine.internal.support.text.Units;

/**
 * Work that has gone on for too long, as it was at one moment.
 *
 * @param call where the world was, unless the thread was in the engine's own code
 */
public record StuckCall(Duration length, Optional<WorldCall> call, List<StackTraceElement> stack) {
    /** One sentence, with the line. */
    public String describe() {
        String time = Units.formatDuration(Duration.ofSeconds(length.toSeconds()));
        return call.map(at -> "The %s %s has been stuck for %s in %s, at %s."
                        .formatted(at.role(), at.world(), time, at.hook(), at.place()))
                .orElse("The tick has been running for " + time + ".");
    }

    String describeWithStack() {
        return describe()
                + stack.stream()
                        .map(frame -> "\n    at " + WorldCall.textOf(frame))
                        .collect(Collectors.joining());
    }
}
