package plaza.engine.internal.session;

import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.wire.Close;

/** A connection that has not been admitted yet. */
record PendingConnection(Link link, ConnectionInbox inbox) {
    void close(Close close) {
        inbox.shut(close);
        link.send(OutboundMessage.of(close.toBytes()));
    }
}
