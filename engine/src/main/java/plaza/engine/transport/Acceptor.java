package plaza.engine.transport;

import plaza.engine.session.Inbox;
import plaza.engine.session.Link;

/** Whatever takes a transport's new connections: the engine, or something that stands in front of it. */
public interface Acceptor {
    Inbox accept(Link link);
}
