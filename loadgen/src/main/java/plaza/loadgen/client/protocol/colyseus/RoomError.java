package plaza.loadgen.client.protocol.colyseus;

import java.util.Map;
import java.util.Optional;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.protocol.colyseus.state.SchemaReader;

/**
 * An error from the matchmaker or a room.
 *
 * @param code Colyseus's or the application's, or 0 if it gave none
 */
record RoomError(long code, String message) {
    /** Reads what follows the opcode. */
    static RoomError read(SchemaReader in) {
        return new RoomError((long) in.number(), in.string());
    }

    /** The error in a matchmaker's answer, whose HTTP status differs between versions. */
    static Optional<RoomError> in(Message answer) {
        if (!(answer.value() instanceof Map<?, ?> fields && fields.get("error") instanceof String message)) {
            return Optional.empty();
        }
        return Optional.of(new RoomError(fields.get("code") instanceof Number code ? code.longValue() : 0, message));
    }

    @Override
    public String toString() {
        return code == 0 ? message : message + " (error " + code + ")";
    }
}
