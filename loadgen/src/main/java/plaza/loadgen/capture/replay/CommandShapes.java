package plaza.loadgen.capture.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import plaza.engine.catalog.Schema;
import plaza.loadgen.client.recording.RecordedCommand;

/** One recorded command of each name and shape of arguments, with the longest of their texts. A world that takes these takes all. */
final class CommandShapes {
    private final Map<List<Object>, RecordedCommand> largestByShape = new LinkedHashMap<>();

    void add(RecordedCommand command) {
        List<Class<?>> shape =
                command.arguments().stream().<Class<?>>map(Object::getClass).toList();
        largestByShape.merge(List.of(command.name(), shape), command, CommandShapes::withLongestTexts);
    }

    /** A command that a world of this schema would not take, if there is one. */
    Optional<RecordedCommand> unknownTo(Schema schema) {
        return largestByShape.values().stream()
                .filter(command -> command.typeIn(schema) == null)
                .findFirst();
    }

    private static RecordedCommand withLongestTexts(RecordedCommand one, RecordedCommand other) {
        List<Object> arguments = new ArrayList<>(one.arguments());
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i) instanceof String kept
                    && other.arguments().get(i) instanceof String text
                    && text.getBytes(UTF_8).length > kept.getBytes(UTF_8).length) {
                arguments.set(i, text);
            }
        }
        return new RecordedCommand(one.scheduledNanos(), one.name(), arguments);
    }
}
