package plaza.engine.internal.session;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import plaza.engine.api.Session;
import plaza.engine.internal.frame.OutboundMessage;

/** A transport's way to one client. The tick thread calls it, and it must never block. */
public interface Link {
    /** Whether every message arrives, once and in order. */
    boolean isReliable();

    /** Sends a message and then releases it. After a CLOSE, the transport ends the connection. */
    void send(OutboundMessage message);

    /** Where the client is. A link with no network under it is on loopback, with port 0. */
    default InetSocketAddress address() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    }

    /** Says whose connection this is, just before the welcome. */
    default void onAdmitted(Session session) {}
}
