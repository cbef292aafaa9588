package plaza.engine.session;

import plaza.engine.frame.Outgoing;
import plaza.engine.wire.Close;

/** A connection that has not been admitted yet. */
record Arrival(Link link, Connection connection) {
    void close(Close close) {
        connection.shut(close);
        link.send(Outgoing.of(close.toBytes()));
    }
}
