package plaza.loadgen.client.protocol.colyseus;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Request;
import plaza.loadgen.api.HttpReply;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.link.HttpCall;
import plaza.loadgen.client.protocol.websocket.ClientConnection;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.spec.template.JsonTrees;
import plaza.loadgen.spec.workload.RoomSpec;

/** Gets one client a seat and opens its WebSocket. It asks for the seat that it had, and failing that for a new one. */
final class Matchmaker {
    /** The matchmaker's code when a room's process does not answer it in time. The seat may still be there. */
    private static final int UNHANDLED = 523;
    /** A process that has died gives the same code, so the seat is asked for only this many more times. */
    private static final int MAX_UNHANDLED = 3;

    private final ClientConnection connection;
    private final RoomSpec room;
    private @Nullable Seat seat;

    /** The secret that gets the seat back, or an empty string while the client has none to ask for. */
    private String reconnectionToken = "";

    private boolean isInFormerSeat;
    private int unhandledCount;

    Matchmaker(ClientConnection connection, RoomSpec room) {
        this.connection = connection;
        this.room = room;
    }

    /** The latest that it was given. */
    Seat seat() {
        return requireNonNull(seat);
    }

    void connect() {
        if (isReconnecting()) {
            ask("reconnect", seat().roomId(), Map.of("reconnectionToken", reconnectionToken));
        } else {
            ask(room.matchmaking().method(), room.name(), connection.fill(room.joinOptions()));
        }
    }

    void onSeated(String nextReconnectionToken) {
        isInFormerSeat = isReconnecting();
        unhandledCount = 0;
        reconnectionToken = nextReconnectionToken;
    }

    boolean isInFormerSeat() {
        return isInFormerSeat;
    }

    /** The room has turned the client away at its WebSocket. */
    void onTurnedAway(String reason) {
        if (giveUpSeat()) {
            connection.reconnect(reason);
        } else if (seat().publicAddress().isEmpty()) {
            connection.refused(reason);
        } else {
            connection.refused(reason + ", in a room at " + seat().publicAddress());
        }
    }

    /** Says whether the client was asking for its old seat, and so can still ask for a new one. */
    boolean giveUpSeat() {
        boolean hadSeat = isReconnecting();
        reconnectionToken = "";
        connection.meter().figures().count(Counter.SEATS_LOST, hadSeat ? 1 : 0);
        return hadSeat;
    }

    private void ask(String method, String roomNameOrId, @Nullable Object body) {
        Request server = connection.runsRequest();
        String path = HttpUrl.get("http://server" + serverPath())
                .newBuilder()
                .addPathSegment("matchmake")
                .addPathSegment(method)
                .addPathSegment(roomNameOrId)
                .build()
                .encodedPath();
        String url = new Request(path, server.query(), server.headers()).pathAndQuery();
        String token = connection.login();
        Map<String, String> headers = token.isEmpty() ? Map.of() : Map.of("Authorization", "Bearer " + token);
        connection.request("POST", url, headers, JsonTrees.write(body), this::onReply);
    }

    private void onReply(HttpReply reply) {
        Message answer = JsonTrees.parse(reply.body()).orElseGet(() -> Message.of(Map.of()));
        Optional<Seat> reserved = Seat.in(answer);
        // A rate limiter or a gateway may word its answer as Colyseus does, but gives no code.
        Optional<RoomError> error =
                RoomError.in(answer).filter(said -> said.code() != 0 || HttpCall.isRefusal(reply.status()));
        if (reserved.isPresent()) {
            open(reserved.get());
        } else if (error.isPresent() && maySeatRemain(error.get())) {
            unhandledCount++;
            connection.reconnect(error.get().toString());
        } else if (error.isPresent() && giveUpSeat()) {
            connect();
        } else if (error.isPresent()) {
            connection.refused(error.get().toString());
        } else if (HttpCall.isRefusal(reply.status())) {
            connection.refused("the matchmaker answers HTTP " + reply.status() + ", with no seat");
        } else {
            connection.reconnect("the matchmaker answers HTTP " + reply.status());
        }
    }

    private void open(Seat reserved) {
        seat = reserved;
        Map<String, String> query = new LinkedHashMap<>();
        query.put("sessionId", reserved.sessionId());
        query.put("reconnectionToken", reconnectionToken);
        query.put("_authToken", connection.login());
        query.values().removeIf(String::isEmpty);
        connection.open(reserved.path(serverPath()), query, Map.of());
    }

    private boolean maySeatRemain(RoomError error) {
        return isReconnecting() && error.code() == UNHANDLED && unhandledCount < MAX_UNHANDLED;
    }

    private boolean isReconnecting() {
        return !reconnectionToken.isEmpty();
    }

    private String serverPath() {
        String path = connection.runsRequest().path();
        return path.endsWith("/") ? path : path + "/";
    }
}
