package plaza.loadgen.client.protocol.plaza;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.client.Event;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.recording.RecordedCommand;
import plaza.loadgen.report.model.Amounts;

/** Maps events to trees such as {@code {event: hit, damage: 10}}, and {@code {command: shoot, angle: 1}} to commands. */
final class Messages {
    private static final String EVENT = "event";
    private static final String COMMAND = "command";

    private Messages() {}

    static Message of(Event event) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put(EVENT, event.type().name());
        for (Field field : event.type().fields()) {
            tree.put(
                    keyOf(field, EVENT),
                    switch (field.kind()) {
                        case BOOLEAN -> event.get(field) != 0;
                        case INTEGER, INT64 -> event.getLong(field);
                        case DECIMAL -> event.get(field);
                        case TEXT -> event.getText(field);
                    });
        }
        return Message.of(tree);
    }

    static String commandOf(Message message) {
        if (!message.has(COMMAND)) {
            throw new InputException(
                    "plaza's protocol sends only commands. Name one, as in {command: move, heading: 1}.");
        }
        return message.getText(COMMAND);
    }

    /** The message's values in the order of the command's arguments. */
    static List<@Nullable Object> argumentsOf(Message message, CommandType type) {
        Map<?, ?> tree = (Map<?, ?>) requireNonNull(message.value());
        List<String> keys =
                type.arguments().stream().map(field -> keyOf(field, COMMAND)).toList();
        for (Object key : tree.keySet()) {
            if (!COMMAND.equals(key) && !keys.contains(String.valueOf(key))) {
                throw Names.unknown("argument", String.valueOf(key), keys);
            }
        }
        List<@Nullable Object> arguments = new ArrayList<>();
        keys.forEach(key -> arguments.add(tree.get(key)));
        return arguments;
    }

    /** Gives the arguments back if they fit the command. The message never quotes one, since it may be a secret. */
    static List<?> checked(CommandType type, List<? extends @Nullable Object> arguments) {
        List<Field> fields = type.arguments();
        if (arguments.size() != fields.size()) {
            throw new InputException("The command %s takes the arguments %s, and was given %s."
                    .formatted(type.name(), fields, Amounts.count(arguments.size(), "value")));
        }
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            if (!RecordedCommand.fits(field, arguments.get(i))) {
                throw new InputException("The argument %s of %s must be %s."
                        .formatted(
                                field,
                                type.name(),
                                switch (field.kind()) {
                                    case TEXT -> "a text of at most " + field.maxBytes() + " bytes in UTF-8";
                                    case INT64 -> "a long";
                                    case BOOLEAN -> "true or false";
                                    case INTEGER, DECIMAL -> "a number";
                                }));
            }
        }
        return arguments;
    }

    /** A field that is named as the key of the message's own name gets an underscore. */
    private static String keyOf(Field field, String taken) {
        return field.name().equals(taken) ? taken + "_" : field.name();
    }
}
