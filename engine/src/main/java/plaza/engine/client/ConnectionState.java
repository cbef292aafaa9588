package plaza.engine.client;

import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.wire.PreviousFrame;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.rules.AckWindow;

/** Everything that a client has on one connection, from its welcome on. */
final class ConnectionState {

    final Playout playout;
    final Sender sender;
    /** The frames that have come, so that a datagram which comes twice is heard once. */
    final AckWindow arrived = new AckWindow();

    final PreviousFrame previousFrame = new PreviousFrame();

    /** Takes the connection before it if the session is resumed, since events and reliable commands go on from there. */
    ConnectionState(
            Welcome welcome,
            @Nullable ConnectionState resumed,
            ClientSettings settings,
            Uplink uplink,
            ClientListener listener,
            long originNanos,
            long nowNanos) {
        Catalog catalog = welcome.format().catalog();
        Schema schema = catalog.schema();
        EventBuffer events = resumed == null ? null : resumed.playout.events;
        if (events == null && !schema.events().isEmpty()) {
            events = new EventBuffer(schema, listener);
        }
        ReliableCommands reliable = resumed == null ? null : resumed.sender.reliable;
        if (reliable != null) {
            reliable.rewind(nowNanos);
        } else if (schema.commands().stream().anyMatch(CommandType::isReliable)) {
            reliable = new ReliableCommands(catalog);
        }
        playout = new Playout(welcome, events, settings, uplink.isReliable(), listener);
        sender = new Sender(uplink, playout, reliable, catalog, originNanos, nowNanos);
    }
}
