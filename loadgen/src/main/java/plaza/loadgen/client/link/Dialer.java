package plaza.loadgen.client.link;

import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.wire.ByteSink;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.endpoint.RequestTemplate;

/** Opens connections to one server. They are real sockets in a live run, and virtual ones in a simulation. */
public interface Dialer {
    /** An open or opening socket. On a stream it carries whole messages, and on UDP datagrams. */
    interface Socket extends ByteSink {
        /** A socket that is not read fills up, and then pushes back on the server or drops. */
        void setReading(boolean isReading);

        /** Ends it. Nothing more is reported. */
        void close();
    }

    /** What happens on a socket, reported on the clients' own thread, and never from within a call to it. */
    interface Events {
        void onOpen(long nowNanos);

        void onData(byte[] bytes, int offset, int length, long nowNanos);

        void onEnd(String reason, long nowNanos);
    }

    Transport transport();

    /** What the server's URL and the run's headers ask for. */
    default RequestTemplate request() {
        return RequestTemplate.ROOT;
    }

    /** Only a real WebSocket sends the request. */
    Socket dial(int client, Request request, Events events);

    /** The client will not dial again. */
    default void forget(int client) {}

    /** Makes an HTTP request on a connection of its own, and gives the way to abandon it. The server gets the usual headers too. */
    default Runnable call(int client, Request usual, HttpCall call, HttpCall.Listener listener) {
        throw new InputException("A simulated server takes no HTTP requests. Use 'plaza loadgen' with a URL.");
    }
}
