package plaza.engine.client;

import plaza.engine.rules.AckWindow;
import plaza.engine.wire.Welcome;

/** Everything that a client has on one connection, from its welcome on. */
final class Stay {
    final Welcome welcome;
    final Playout playout;
    final Sender sender;
    /** The frames that have come, so that a datagram which comes twice is heard once. */
    final AckWindow arrived = new AckWindow();

    Stay(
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
