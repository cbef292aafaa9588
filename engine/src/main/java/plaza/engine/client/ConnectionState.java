package plaza.engine.client;

import plaza.engine.internal.wire.Welcome;
import plaza.engine.rules.AckWindow;

/** Everything that a client has on one connection, from its welcome on. */
final class ConnectionState {
    final Welcome welcome;
    final Playout playout;
    final Sender sender;
    /** The frames that have come, so that a datagram which comes twice is heard once. */
    final AckWindow arrived = new AckWindow();

    ConnectionState(
            Welcome welcome,
            ClientSettings settings,
            Uplink uplink,
            ClientListener listener,
            long originNanos,
            long nowNanos) {
        this.welcome = welcome;
        playout = new Playout(welcome.format(), settings, uplink.isReliable(), listener);
        sender = new Sender(uplink, playout, welcome.format().catalog(), originNanos, nowNanos);
    }
}
