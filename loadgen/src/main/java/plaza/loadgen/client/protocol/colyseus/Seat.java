package plaza.loadgen.client.protocol.colyseus;

import java.util.Optional;
import java.util.regex.Pattern;
import plaza.loadgen.api.Message;

/**
 * A place in a room, which the matchmaker has reserved.
 *
 * @param publicAddress the host, port and path of the room's process, or an empty string if it has none of its own
 */
record Seat(String processId, String roomId, String sessionId, String publicAddress) {
    /** What Colyseus itself routes. Anything else could lead the URL astray. */
    private static final Pattern ID = Pattern.compile("[\\w-]+");

    private static final Pattern ADDRESS = Pattern.compile("[^/]*(/[\\w-][\\w./~-]*)?/?");

    /** The seat in a matchmaker's answer. Before 0.17, the room's part of it is under "room". */
    static Optional<Seat> in(Message answer) {
        String room = answer.has("room") ? "room." : "";
        Seat seat = new Seat(
                text(answer, room + "processId"),
                text(answer, room + "roomId"),
                text(answer, "sessionId"),
                text(answer, room + "publicAddress"));
        boolean isSound = ID.matcher(seat.processId).matches()
                && ID.matcher(seat.roomId).matches()
                && !seat.sessionId.isEmpty()
                && ADDRESS.matcher(seat.publicAddress).matches();
        return isSound ? Optional.of(seat) : Optional.empty();
    }

    /** The path of its WebSocket, given the server's, which ends in a slash. */
    String path(String serverPath) {
        String processPath = publicAddress.isEmpty() ? serverPath : publicAddress.replaceAll("^[^/]*|/$", "") + "/";
        return processPath + processId + "/" + roomId;
    }

    private static String text(Message answer, String path) {
        return answer.has(path) && answer.at(path).value() instanceof String text ? text : "";
    }
}
