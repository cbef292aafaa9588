package plaza.loadgen.client.link;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.transport.DatagramClient;
import plaza.engine.internal.wire.ByteSink;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.spec.endpoint.Transport;
import plaza.loadgen.spec.workload.Impairment;

/**
 * One connection, from the socket up: the impaired lanes, then datagrams into messages, then the reader. A clear
 * stream that is read promptly passes through all three without a copy.
 */
final class ImpairedConnection implements Dialer.Events {
    private final ClientLink owner;
    private final Transport transport;
    private final Dialer.Socket socket;
    private final PacedReader intake;
    private final @Nullable DatagramClient datagrams;
    private final ByteSink received = this::receive;
    private @Nullable DelayQueue up;
    private @Nullable DelayQueue down;
    private boolean isOpen;
    private boolean isClosed;

    ImpairedConnection(ClientLink owner, Dialer dialer, int client) {
        this.owner = owner;
        transport = dialer.transport();
        datagrams = transport.isReliable() ? null : new DatagramClient(this::transmit, this::read, owner.nowNanos);
        socket = dialer.dial(client, this);
        intake = new PacedReader(socket::setReading);
    }

    void impair(Impairment impairment, RandomGenerator random) {
        if (up != null || !impairment.equals(Impairment.NONE)) {
            up = replace(up, impairment, random);
            down = replace(down, impairment, random);
        }
    }

    void pace(long frameGapNanos) {
        intake.pace(frameGapNanos, owner.nowNanos);
    }

    void send(byte[] message, int length, Datagrams scratch) {
        if (datagrams != null) {
            datagrams.send(message, length, scratch);
        } else {
            transmit(message, 0, length);
        }
    }

    void close() {
        isClosed = true;
        socket.close();
    }

    long nextDueNanos() {
        long due = Math.min(
                intake.nextDueNanos(), datagrams != null && isOpen ? datagrams.nextDeadlineNanos() : Long.MAX_VALUE);
        return up == null || down == null ? due : Math.min(due, Math.min(up.nextDueNanos(), down.nextDueNanos()));
    }

    void poll(long nowNanos) {
        if (up != null && down != null) {
            down.deliverDue(nowNanos);
            up.deliverDue(nowNanos);
        }
        intake.readDue(nowNanos);
        if (datagrams != null && isOpen) {
            datagrams.poll(nowNanos);
        }
    }

    @Override
    public void onOpen(long nowNanos) {
        owner.nowNanos = nowNanos;
        signal(2 * transport.handshakeRoundTrips(), this::open);
    }

    @Override
    public void onData(byte[] bytes, int offset, int length, long nowNanos) {
        owner.nowNanos = nowNanos;
        if (down != null) {
            down.send(bytes, offset, length, received, nowNanos);
        } else {
            receive(bytes, offset, length);
        }
        owner.onActivity();
    }

    @Override
    public void onEnd(String reason, long nowNanos) {
        owner.nowNanos = nowNanos;
        signal(1, () -> intake.hold(false, () -> end(reason), owner.nowNanos));
    }

    private void signal(int trips, Runnable action) {
        if (down != null) {
            down.signal(trips, action, owner.nowNanos);
        } else {
            action.run();
        }
        owner.onActivity();
    }

    private void open() {
        isOpen = true;
        if (datagrams == null && !isClosed) {
            owner.receiver().onConnected(owner.nowNanos);
        }
    }

    private void end(String reason) {
        if (!isClosed) {
            owner.receiver().onDisconnected(reason, owner.nowNanos);
        }
    }

    private void transmit(byte[] bytes, int offset, int length) {
        if (up != null) {
            up.send(bytes, offset, length, socket, owner.nowNanos);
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
            owner.receiver().onConnected(owner.nowNanos);
        }
    }

    private void read(byte[] bytes, int offset, int length) {
        if (!intake.isClear()) {
            byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
            intake.hold(length > 0 && copy[0] == MessageType.FRAME, () -> read(copy), owner.nowNanos);
        } else if (!isClosed) {
            owner.receiver().onMessage(bytes, offset, length, owner.nowNanos);
        }
    }

    private void read(byte[] message) {
        if (!isClosed) {
            owner.receiver().onMessage(message, 0, message.length, owner.nowNanos);
        }
    }

    private DelayQueue replace(@Nullable DelayQueue old, Impairment impairment, RandomGenerator random) {
        DelayQueue lane = new DelayQueue(impairment, transport.isReliable(), random);
        if (old != null) {
            lane.takeOver(old);
        }
        return lane;
    }
}
