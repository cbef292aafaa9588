package plaza.engine.play;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.Engine;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.uplink.Arrival;
import plaza.engine.internal.uplink.PolledUplink;
import plaza.engine.internal.wire.Close;

/** A client's connections to an engine in the same thread, on a virtual clock. They lose nothing, and keep their order. */
final class VirtualUplink implements PolledUplink {
    private final Engine engine;
    private final LongSupplier clockNanos;
    private final LongSupplier latencyNanos;
    /** What is on its way to the server, which outlasts the connection that it was sent on. Each tick drains it. */
    private final Deque<Delivery> upstream = new ArrayDeque<>();

    private @Nullable Connection connection;

    private record Delivery(long atNanos, Runnable action) {}

    VirtualUplink(Engine engine, LongSupplier clockNanos, LongSupplier latencyNanos) {
        this.engine = engine;
        this.clockNanos = clockNanos;
        this.latencyNanos = latencyNanos;
    }

    /** Gives the server what has reached it by now. */
    void deliverToServer() {
        while (!upstream.isEmpty() && upstream.element().atNanos() <= nowNanos()) {
            upstream.remove().action().run();
        }
    }

    /** Loses the connection with all that is on its way, and tells both ends. */
    void cut() {
        if (connection != null) {
            upstream.clear();
            connection.inbox.end(new Close(Close.LOST, "the connection was cut"));
            connection.downstream.clear();
            connection.downstream.add(new Arrival.Ended(Close.LOST, "the connection was cut", nowNanos()));
        }
    }

    @Override
    public void connect() {
        connection = new Connection();
    }

    @Override
    public void send(byte[] bytes, int length) {
        Inbox inbox = requireNonNull(connection).inbox;
        byte[] message = Arrays.copyOf(bytes, length);
        long atNanos = arrivalNanos();
        upstream.add(new Delivery(atNanos, () -> inbox.onMessage(message, 0, length, atNanos)));
    }

    @Override
    public void disconnect() {
        if (connection != null) {
            Inbox inbox = connection.inbox;
            upstream.add(new Delivery(arrivalNanos(), () -> inbox.end(new Close(Close.LOST, "the client hung up"))));
            connection = null;
        }
    }

    @Override
    public boolean isReliable() {
        return true;
    }

    @Override
    public long nowNanos() {
        return clockNanos.getAsLong();
    }

    @Override
    public @Nullable Arrival poll() {
        Arrival first = connection == null ? null : connection.downstream.peek();
        return first == null || first.atNanos() > nowNanos()
                ? null
                : requireNonNull(connection).downstream.remove();
    }

    /** Only the test moves the clock, so there is nothing to wait for. */
    @Override
    public @Nullable Arrival await(long deadlineNanos) {
        return poll();
    }

    @Override
    public void close() {
        disconnect();
    }

    private long arrivalNanos() {
        return nowNanos() + latencyNanos.getAsLong();
    }

    /** The server's end of one connection. */
    private final class Connection implements Link {
        final Deque<Arrival> downstream = new ArrayDeque<>(List.of(new Arrival.Opened(arrivalNanos())));
        final Inbox inbox = engine.accept(this);

        @Override
        public boolean isReliable() {
            return true;
        }

        @Override
        public void send(OutboundMessage message) {
            message.stamp(clockNanos);
            downstream.add(new Arrival.Received(Arrays.copyOf(message.bytes(), message.length()), arrivalNanos()));
            message.release();
        }
    }
}
