package plaza.loadgen.client.socket;

import java.util.function.BiFunction;
import plaza.engine.internal.endpoint.Transport;
import plaza.loadgen.client.link.Dialer;

/**
 * A socket to a host with several addresses. A stream tries each until one takes the connection. Datagrams have no
 * connection to refuse, so they move on at the client's next attempt.
 */
final class FailoverSocket implements Dialer.Socket, Dialer.Events {
    private final AddressChoice addresses;
    private final Transport transport;
    private final BiFunction<Destination, Dialer.Events, NettySocket> connector;
    private final Dialer.Events events;
    private NettySocket socket;
    private int attempts = 1;
    private boolean hasHeard;
    private boolean isClosed;

    FailoverSocket(
            AddressChoice addresses,
            Transport transport,
            BiFunction<Destination, Dialer.Events, NettySocket> connector,
            Dialer.Events events) {
        this.addresses = addresses;
        this.transport = transport;
        this.connector = connector;
        this.events = events;
        socket = connector.apply(addresses.current(), this);
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        socket.accept(bytes, offset, length);
    }

    @Override
    public void setReading(boolean isReading) {
        socket.setReading(isReading);
    }

    @Override
    public void close() {
        if (!isClosed && !hasReachedServer()) {
            addresses.moveOn();
        }
        isClosed = true;
        socket.close();
    }

    @Override
    public void onOpen(long nowNanos) {
        events.onOpen(nowNanos);
    }

    @Override
    public void onData(byte[] bytes, int offset, int length, long nowNanos) {
        hasHeard = true;
        events.onData(bytes, offset, length, nowNanos);
    }

    @Override
    public void onEnd(String reason, long nowNanos) {
        if (!socket.hasConnected() && attempts++ < addresses.count()) {
            addresses.moveOn();
            socket = connector.apply(addresses.current(), this);
        } else {
            events.onEnd(reason, nowNanos);
        }
    }

    private boolean hasReachedServer() {
        return transport.isReliable() ? socket.hasConnected() : hasHeard;
    }
}
