package plaza.engine.internal.transport;

import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;

/** Whatever takes a transport's new connections: the engine, or something that stands in front of it. */
public interface Acceptor {
    Inbox accept(Link link);
}
