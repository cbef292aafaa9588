package plaza.loadgen.client.link;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.transport.DatagramClient;
import plaza.engine.internal.wire.ByteSink;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.spec.workload.Impairment;

/**
 * One connection, from the socket up: the delay queues, then datagrams into messages, then the reader. A clear
 * stream that is read promptly passes through all three without a copy.
 */
final class ImpairedConnection implements Dialer.Events {
    private final ClientLink link;
    private final Transport transport;
    private final Dialer.Socket socket;

    private final long windowBytes;
    private final @Nullable DatagramClient datagrams;
    private final ByteSink received = this::receive;
    /** Made when first needed. Each object that a frame touches costs a miss in the cache. */
    private @Nullable PacedReader reader;

    private @Nullable DelayQueue up;
    private @Nullable DelayQueue down;
    private boolean isOpen;
    private boolean isClosed;
    private boolean wantsData = true;
    private boolean isReading = true;

    ImpairedConnection(ClientLink link, Dialer dialer, int client, Request request, long windowBytes) {
        this.link = link;
        this.windowBytes = windowBytes;
        transport = dialer.transport();
        datagrams = transport.isReliable() ? null : new DatagramClient(this::transmit, this::read, link.nowNanos);
        socket = dialer.dial(client, request, this);
    }

    void impair(Impairment impairment, RandomGenerator random) {
        if (up != null || !impairment.equals(Impairment.NONE)) {
            up = replace(up, impairment, random);
            down = replace(down, impairment, random);
        }
    }

    void pace(long frameGapNanos) {
        if (reader != null || frameGapNanos > 0) {
            reader().pace(frameGapNanos, link.nowNanos);
        }
    }

    void send(byte[] message, int length, Datagrams scratch) {
        if (datagrams != null) {
            datagrams.send(message, length, scratch);
        } else {
            transmit(message, 0, length);
        }
    }

    long unsentBytes() {
        return up == null ? 0 : up.heldBytes();
    }

    void close() {
        isClosed = true;
        socket.close();
    }

    long nextDueNanos() {
        long due = Math.min(
                reader == null ? Long.MAX_VALUE : reader.nextDueNanos(),
                datagrams != null && isOpen ? datagrams.nextDeadlineNanos() : Long.MAX_VALUE);
        return up == null || down == null ? due : Math.min(due, Math.min(up.nextDueNanos(), down.nextDueNanos()));
    }

    void poll(long nowNanos) {
        if (up != null && down != null) {
            down.deliverDue(nowNanos);
            up.deliverDue(nowNanos);
            updateReading();
        }
        if (reader != null) {
            reader.readDue(nowNanos);
        }
        if (datagrams != null && isOpen) {
            datagrams.poll(nowNanos);
        }
    }

    @Override
    public void onOpen(long nowNanos) {
        link.nowNanos = nowNanos;
        signal(2 * transport.handshakeRoundTrips(), this::open);
    }

    @Override
    public void onData(byte[] bytes, int offset, int length, long nowNanos) {
        link.nowNanos = nowNanos;
        if (down != null) {
            down.send(bytes, offset, length, received, nowNanos);
            updateReading();
        } else {
            receive(bytes, offset, length);
        }
        link.listener.onActivity(link.nowNanos);
    }

    @Override
    public void onEnd(String reason, long nowNanos) {
        link.nowNanos = nowNanos;
        signal(1, () -> reader().hold(false, () -> end(reason), link.nowNanos));
    }

    private PacedReader reader() {
        if (reader == null) {
            reader = new PacedReader(wants -> {
                wantsData = wants;
                updateReading();
            });
        }
        return reader;
    }

    /** A full link pushes back on the server, as TCP's window does. */
    private void updateReading() {
        boolean shouldRead = wantsData && (down == null || down.heldBytes() <= windowBytes);
        if (shouldRead != isReading) {
            isReading = shouldRead;
            socket.setReading(shouldRead);
        }
    }

    private void signal(int trips, Runnable action) {
        if (down != null) {
            down.signal(trips, action, link.nowNanos);
        } else {
            action.run();
        }
        link.listener.onActivity(link.nowNanos);
    }

    private void open() {
        isOpen = true;
        if (datagrams == null && !isClosed) {
            link.listener.onConnected(link.nowNanos);
        }
    }

    private void end(String reason) {
        if (!isClosed) {
            link.listener.onDisconnected(reason, link.nowNanos);
        }
    }

    private void transmit(byte[] bytes, int offset, int length) {
        if (up != null) {
            up.send(bytes, offset, length, socket, link.nowNanos);
        } else {
            socket.accept(bytes, offset, length);
        }
    }

    private void receive(byte[] bytes, int offset, int length) {
        if (datagrams == null) {
            read(bytes, offset, length);
            return;
        }
        boolean hadCookie = datagrams.isOpen();
        try {
            datagrams.onDatagram(bytes, offset, length);
        } catch (WireException e) {
            read(e.close().toBytes());
        }
        if (!hadCookie && datagrams.isOpen() && !isClosed) {
            link.listener.onConnected(link.nowNanos);
        }
    }

    private void read(byte[] bytes, int offset, int length) {
        if (reader != null && !reader.isClear()) {
            byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
            reader.hold(link.listener.isFrame(bytes, offset, length), () -> read(copy), link.nowNanos);
        } else if (!isClosed) {
            link.listener.onMessage(bytes, offset, length, link.nowNanos);
        }
    }

    private void read(byte[] message) {
        if (!isClosed) {
            link.listener.onMessage(message, 0, message.length, link.nowNanos);
        }
    }

    private DelayQueue replace(@Nullable DelayQueue old, Impairment impairment, RandomGenerator random) {
        DelayQueue queue = new DelayQueue(impairment, transport.isReliable(), random);
        if (old != null) {
            queue.takeOver(old);
        }
        return queue;
    }
}
