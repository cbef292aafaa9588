package plaza.loadgen.client.protocol.colyseus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.WireException;
import plaza.engine.text.InputException;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.protocol.colyseus.state.JavaScriptNumbers;
import plaza.loadgen.client.protocol.colyseus.state.SchemaReader;

/**
 * A room's messages as bots and steps know them: {@code {type, data}}, or {@code {type, bytes}}. What the room says in
 * other ways has a type that starts with two underscores, as Colyseus's internal messages do.
 */
final class RoomMessages {
    private static final String TYPE = "type";
    private static final String DATA = "data";
    private static final String BYTES = "bytes";
    private static final String REQUEST = "request";
    private static final List<Set<String>> SHAPES = List.of(Set.of(TYPE, DATA, REQUEST), Set.of(TYPE, BYTES));
    private static final List<String> RESPONSE_STATUSES = List.of("ok", "rejected", "error");

    private RoomMessages() {}

    static Message of(String type, List<? extends @Nullable Object> arguments) {
        if (arguments.size() > 1) {
            throw new InputException("A Colyseus message has one value after its type. Put these in a map or a list.");
        }
        return arguments.isEmpty() ? Message.of(TYPE, type) : Message.of(TYPE, type, DATA, arguments.get(0));
    }

    static Message joined(Seat seat) {
        return Message.of(TYPE, "__joined", DATA, Map.of("sessionId", seat.sessionId(), "roomId", seat.roomId()));
    }

    static Message error(RoomError error) {
        return Message.of(TYPE, "__error", DATA, Map.of("code", error.code(), "message", error.message()));
    }

    /** Reads what follows the opcode of data, of bytes, of a request or of a response. */
    static Message read(int opcode, SchemaReader in) {
        Map<String, @Nullable Object> message = readHead(opcode, in);
        if (opcode == Opcode.BYTES) {
            message.put(BYTES, in.bytes(in.remaining()));
        } else if (in.remaining() > 0) {
            message.put(DATA, MessagePackTrees.read(in.bytes(in.remaining())));
        }
        return Message.of(message);
    }

    /** Reads up to the message's data or bytes. */
    static Map<String, @Nullable Object> readHead(int opcode, SchemaReader in) {
        Map<String, @Nullable Object> message = new LinkedHashMap<>();
        if (opcode == Opcode.RESPONSE) {
            message.put(TYPE, "__response");
            message.put(REQUEST, JavaScriptNumbers.box(in.number()));
            message.put("status", statusOf(in.u8()));
            return message;
        }
        if (opcode == Opcode.REQUEST) {
            message.put(REQUEST, JavaScriptNumbers.box(in.number()));
        }
        message.put(TYPE, in.isAtString() ? in.string() : JavaScriptNumbers.box(in.number()));
        return message;
    }

    /** Throws {@link InputException} for a message of another shape. */
    static byte[] write(Message message) {
        if (!(message.value() instanceof Map<?, ?> fields)
                || !fields.containsKey(TYPE)
                || SHAPES.stream().noneMatch(shape -> shape.containsAll(fields.keySet()))) {
            throw new InputException(
                    "A Colyseus message has a type, and all else goes under data, as in {type: move, data: {x: 1}}.");
        }
        ByteWriter out = new ByteWriter();
        if (fields.containsKey(REQUEST)) {
            writeNumber(message.get(REQUEST), out.u8(Opcode.REQUEST));
        } else {
            out.u8(fields.containsKey(BYTES) ? Opcode.BYTES : Opcode.DATA);
        }
        if (fields.get(TYPE) instanceof Number number) {
            writeNumber(number.doubleValue(), out);
        } else {
            writeString(message.getText(TYPE), out);
        }
        if (fields.containsKey(BYTES)) {
            writeBytes(message.getBytes(BYTES), out);
        } else if (fields.containsKey(DATA)) {
            writeBytes(MessagePackTrees.write(fields.get(DATA)), out);
        }
        return out.toArray();
    }

    private static String statusOf(int code) {
        if (code >= RESPONSE_STATUSES.size()) {
            throw new WireException("a response has the status " + code);
        }
        return RESPONSE_STATUSES.get(code);
    }

    /** This and the next write the shortest and the longest of the forms that {@link SchemaReader} reads. */
    private static void writeNumber(double value, ByteWriter out) {
        if (value == (byte) value && value >= 0) {
            out.u8((int) value);
        } else {
            out.u8(0xCB).f64(value);
        }
    }

    private static void writeString(String text, ByteWriter out) {
        byte[] utf8 = text.getBytes(UTF_8);
        writeBytes(
                utf8,
                utf8.length < 0x20 ? out.u8(0xA0 | utf8.length) : out.u8(0xDB).u32(utf8.length));
    }

    private static void writeBytes(byte[] bytes, ByteWriter out) {
        out.raw(bytes, 0, bytes.length);
    }
}
