package plaza.loadgen.spec.workload;

import java.util.Map;
import plaza.engine.text.InputException;

/**
 * What Colyseus's matchmaker is asked for.
 *
 * @param name a room's name, or its id for {@link Matchmaking#JOIN_BY_ID}
 * @param joinOptions may hold secrets
 */
public record RoomSpec(String name, Matchmaking matchmaking, OptionTemplate joinOptions) {
    // Their keys in a scenario, and among a protocol's options.
    public static final String ROOM = "room";
    public static final String MATCHMAKING = "matchmaking";
    public static final String JOIN_OPTIONS = "join_options";

    /** The matchmaker's methods. */
    public enum Matchmaking {
        JOIN_OR_CREATE("joinOrCreate"),
        JOIN("join"),
        CREATE("create"),
        JOIN_BY_ID("joinById");

        private final String method;

        Matchmaking(String method) {
            this.method = method;
        }

        public String method() {
            return method;
        }
    }

    /** Throws {@link InputException} if the options name no room. */
    public static RoomSpec of(ProtocolSpec protocol) {
        Map<String, Object> options = protocol.options();
        if (!(options.get(ROOM) instanceof String name) || name.isBlank()) {
            throw new InputException(
                    "The protocol colyseus needs a room. Give the name that the server defines, as in --room town.");
        }
        return new RoomSpec(
                name, (Matchmaking) options.getOrDefault(MATCHMAKING, Matchmaking.JOIN_OR_CREATE), (OptionTemplate)
                        options.getOrDefault(JOIN_OPTIONS, OptionTemplate.EMPTY));
    }

    /** Without the options. */
    @Override
    public String toString() {
        return matchmaking.method + " " + name;
    }
}
