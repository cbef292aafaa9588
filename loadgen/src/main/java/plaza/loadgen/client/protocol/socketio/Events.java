package plaza.loadgen.client.protocol.socketio;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.api.Message;

/** Turns events and acknowledgements into the messages that bots hear, and the messages that bots send into packets. */
final class Events {
    private static final String EVENT = "event";
    private static final String ARGS = "args";

    /** The first argument, which is the only one in most events. */
    private static final String DATA = "data";

    /** The number of an acknowledgement that the client asks for. */
    private static final String ACK = "ack";

    /** The number of one that the server asks for. Both sides count alike, so the two cannot share a key. */
    private static final String CALLBACK = "callback";

    private static final List<String> EMIT_KEYS = List.of(EVENT, DATA, ARGS, ACK);
    private static final List<String> ANSWER_KEYS = List.of(CALLBACK, DATA, ARGS);

    /** A server drops the client that emits one of these. */
    private static final Set<String> RESERVED_NAMES =
            Set.of("connect", "connect_error", "disconnect", "disconnecting", "newListener", "removeListener");

    private Events() {}

    static boolean isName(@Nullable Object name) {
        return name instanceof String || name instanceof Number;
    }

    static Message emit(String name, List<? extends @Nullable Object> arguments) {
        return Message.of(EVENT, name, ARGS, arguments);
    }

    /** Takes an event or an acknowledgement. */
    static Message toMessage(Packet packet) {
        Map<String, @Nullable Object> fields = describe(packet, /* isSent= */ false);
        List<?> arguments = (List<?>) requireNonNull(fields.remove(ARGS));
        if (!arguments.isEmpty()) {
            fields.put(DATA, arguments.get(0));
        }
        fields.put(ARGS, arguments);
        return Message.of(fields);
    }

    /** The fields of an event or an acknowledgement that travels either way, without the shorthand for its first argument. */
    static Map<String, @Nullable Object> describe(Packet packet, boolean isSent) {
        List<?> arguments = (List<?>) requireNonNull(packet.data());
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        boolean isEvent = packet.type() == Packet.Type.EVENT;
        if (isEvent) {
            fields.put(EVENT, arguments.get(0));
            arguments = arguments.subList(1, arguments.size());
        }
        if (packet.ackId() != Packet.NO_ACK) {
            fields.put(isEvent == isSent ? ACK : CALLBACK, packet.ackId());
        }
        fields.put(ARGS, arguments);
        return fields;
    }

    /** Throws {@link InputException} unless the message is an event, or the answer to a callback. */
    static Packet toPacket(Message message, String namespace) {
        if (!(message.value() instanceof Map<?, ?> fields)
                || fields.containsKey(EVENT) == fields.containsKey(CALLBACK)) {
            throw new InputException(
                    "A Socket.IO message has either 'event' or 'callback'. Write one such as {event: chat, data: hello}.");
        }
        if (fields.containsKey(CALLBACK)) {
            allowOnly(ANSWER_KEYS, fields);
            return new Packet(Packet.Type.ACK, namespace, ackIdAt(CALLBACK, fields), argumentsOf(fields));
        }
        allowOnly(EMIT_KEYS, fields);
        List<@Nullable Object> data = new ArrayList<>();
        data.add(nameOf(fields));
        data.addAll(argumentsOf(fields));
        return new Packet(
                Packet.Type.EVENT, namespace, fields.containsKey(ACK) ? ackIdAt(ACK, fields) : Packet.NO_ACK, data);
    }

    private static void allowOnly(List<String> keys, Map<?, ?> fields) {
        for (Object key : fields.keySet()) {
            if (!keys.contains(key)) {
                throw new InputException(
                        "This Socket.IO message cannot have the key %s. Use %s, and put your own fields under 'data'."
                                .formatted(PlainText.quoted(String.valueOf(key)), String.join(", ", keys)));
            }
        }
    }

    private static @Nullable Object nameOf(Map<?, ?> fields) {
        Object name = fields.get(EVENT);
        if (!isName(name)) {
            throw new InputException("'event' takes the event's name. Put its arguments under 'data' or 'args'.");
        }
        if (RESERVED_NAMES.contains(name)) {
            throw new InputException("Socket.IO keeps the name '" + name + "' for itself. Emit another event.");
        }
        return name;
    }

    private static List<?> argumentsOf(Map<?, ?> fields) {
        if (!fields.containsKey(ARGS)) {
            return fields.containsKey(DATA) ? Collections.singletonList(fields.get(DATA)) : List.of();
        }
        if (fields.containsKey(DATA) || !(fields.get(ARGS) instanceof List<?> arguments)) {
            throw new InputException("Give either one argument as 'data', or a list of them as 'args'.");
        }
        return arguments;
    }

    private static long ackIdAt(String key, Map<?, ?> fields) {
        if (fields.get(key) instanceof Number id
                && id.doubleValue() == (double) id.longValue()
                && id.longValue() >= 0
                && id.longValue() <= Packet.MAX_ACK_ID) {
            return id.longValue();
        }
        throw new InputException(
                key.equals(ACK)
                        ? "'ack' takes a whole number from 0, by which the answer is known. In steps, write ack: \"${seq}\" in both 'send' and 'await'."
                        : "'callback' takes the number that came under that key in the server's event.");
    }
}
