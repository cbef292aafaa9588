package plaza.loadgen.client.protocol.colyseus;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.client.protocol.colyseus.state.SchemaCache;
import plaza.loadgen.client.protocol.colyseus.state.SchemaReader;
import plaza.loadgen.client.protocol.colyseus.state.StateMirror;
import plaza.loadgen.client.protocol.colyseus.state.StateObject;
import plaza.loadgen.client.protocol.colyseus.state.StateSchema;
import plaza.loadgen.client.protocol.websocket.MessageMeter;
import plaza.loadgen.client.protocol.websocket.RecordedProtocol;
import plaza.loadgen.client.recording.RecordedMessage;

/** Decodes a room's recorded states and patches into a mirror again, and its messages as bots hear them. */
public final class RecordedRoom implements RecordedProtocol, StateMirror.Listener {
    /** An object is written wherever it is held, so a few that hold each other make a text with no practical end. */
    private static final long MAX_STATE_CHARACTERS = 16 << 20;

    /** About what a value takes with the marks around it. */
    private static final int CHARACTERS_PER_VALUE = 8;

    private final MessageMeter meter;
    private final SchemaCache schemas;
    private final RoomState state;
    private final SchemaReader in = new SchemaReader();
    private @Nullable StateSchema schema;
    private @Nullable StateMirror mirror;

    // What the last message did to the mirror.
    private boolean wasApplied;
    private int enters;
    private int leaves;
    private int updates;

    public RecordedRoom(MessageMeter meter, SchemaCache schemas) {
        this.meter = meter;
        this.schemas = schemas;
        state = new RoomState(meter, this);
    }

    @Override
    public void play(RecordedMessage received, long nowNanos) {
        wasApplied = false;
        enters = 0;
        leaves = 0;
        updates = 0;
        switch (opcodeOf(received)) {
            case Opcode.JOIN -> schema = Handshake.read(in, schemas).schema();
            case Opcode.PATCH -> apply(received);
            case Opcode.FULL_STATE -> {
                if (schema == null) {
                    throw new WireException("the room sends a state that it has not described");
                }
                boolean isRebuild = state.hasMirror();
                mirror = state.restart(schema);
                apply(received);
                if (isRebuild) {
                    meter.onRebuild(nowNanos);
                }
            }
            default -> {}
        }
    }

    @Override
    public void describe(RecordedMessage message, Map<String, Object> parts) {
        try {
            int opcode = opcodeOf(message);
            switch (opcode) {
                case Opcode.DATA, Opcode.BYTES, Opcode.REQUEST, Opcode.RESPONSE ->
                    parts.put(
                            "message",
                            requireNonNull(RoomMessages.read(opcode, in).value()));
                case Opcode.ERROR ->
                    parts.put(
                            "message",
                            requireNonNull(
                                    RoomMessages.error(RoomError.read(in)).value()));
                case Opcode.PATCH, Opcode.FULL_STATE -> {
                    parts.put("opcode", opcode == Opcode.PATCH ? "patch" : "full_state");
                    parts.put("enters", enters);
                    parts.put("leaves", leaves);
                    parts.put("updates", updates);
                }
                case Opcode.JOIN -> parts.put("opcode", "join");
                case Opcode.LEAVE -> parts.put("opcode", "leave");
                case Opcode.PING -> parts.put("opcode", "ping");
                default -> RecordedProtocol.super.describe(message, parts);
            }
        } catch (WireException garbage) {
            RecordedProtocol.super.describe(message, parts);
        }
    }

    @Override
    public Optional<Object> newState() {
        if (!wasApplied || mirror == null) {
            return Optional.empty();
        }
        Object state = mirror.root().tree();
        return Optional.of(roomAfter(state, MAX_STATE_CHARACTERS) < 0 ? "too large to show" : state);
    }

    @Override
    public void onEnter(StateObject entity) {
        enters++;
    }

    @Override
    public void onLeave(StateObject entity) {
        leaves++;
    }

    @Override
    public void onUpdates(int count) {
        updates = count;
    }

    /** What is left of so many characters once a tree is written out. It stops as soon as that is negative. */
    private static long roomAfter(@Nullable Object tree, long characters) {
        long room = characters - CHARACTERS_PER_VALUE - (tree instanceof String text ? text.length() : 0);
        Collection<?> parts =
                tree instanceof Map<?, ?> map ? map.entrySet() : tree instanceof List<?> list ? list : List.of();
        for (Iterator<?> rest = parts.iterator(); room >= 0 && rest.hasNext(); ) {
            Object part = rest.next();
            room = part instanceof Map.Entry<?, ?> entry
                    ? roomAfter(
                            entry.getValue(), room - entry.getKey().toString().length())
                    : roomAfter(part, room);
        }
        return room;
    }

    private int opcodeOf(RecordedMessage message) {
        if (message.isText()) {
            throw new WireException("Colyseus has no text messages");
        }
        ByteBuffer payload = message.payload();
        in.wrap(payload.array(), payload.arrayOffset(), payload.remaining());
        return Opcode.read(in);
    }

    private void apply(RecordedMessage received) {
        state.apply(received.payload().array(), in.position(), in.remaining());
        wasApplied = true;
    }
}
