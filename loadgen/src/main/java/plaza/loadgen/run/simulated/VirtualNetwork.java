package plaza.loadgen.run.simulated;

import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.transport.Acceptor;
import plaza.engine.internal.transport.DatagramServer;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.MessageType;
import plaza.loadgen.client.link.Dialer;

/** Sockets with no delay and bounded buffers. What is sent arrives when the simulation next calls {@link #settle}. */
final class VirtualNetwork implements Dialer {
    /** What the kernels at both ends hold for a client that does not read. Beyond it a stream pushes back, and UDP drops. */
    private static final int SOCKET_BUFFER_BYTES = 128 * 1024;

    private final Transport transport;
    private final Acceptor server;
    private final LongSupplier clockNanos;
    private final @Nullable DatagramServer<Pipe> datagramServer;
    private final Deque<Runnable> pending = new ArrayDeque<>();
    private long pipeCount;

    VirtualNetwork(Transport transport, Acceptor server, LongSupplier clockNanos, RandomGenerator secrets) {
        this.transport = transport;
        this.server = server;
        this.clockNanos = clockNanos;
        datagramServer = transport.isReliable()
                ? null
                : new DatagramServer<>(link -> server.accept(later(link)), Pipe::carryDatagram, clockNanos, secrets);
    }

    @Override
    public Transport transport() {
        return transport;
    }

    @Override
    public Socket dial(int client, Request request, Events events) {
        Pipe pipe = new Pipe(events);
        pending.add(pipe::open);
        return pipe;
    }

    /** Delivers everything, and whatever that causes. */
    void settle() {
        while (!pending.isEmpty()) {
            pending.remove().run();
        }
    }

    /** As under Netty, a tick's messages hold their memory until the tick is over. */
    private Link later(Link link) {
        return new Link() {
            @Override
            public boolean isReliable() {
                return link.isReliable();
            }

            @Override
            public void send(OutboundMessage message) {
                pending.add(() -> link.send(message));
            }
        };
    }

    private final class Pipe implements Socket, Link {
        private final long address = pipeCount++;
        private final Events events;
        private final Deque<byte[]> buffered = new ArrayDeque<>();
        /** What the socket has no room for. */
        private final Deque<OutboundMessage> awaiting = new ArrayDeque<>();

        private @Nullable Inbox inbox;
        private int bufferedBytes;
        private boolean isReading = true;
        private boolean isClosed;

        Pipe(Events events) {
            this.events = events;
        }

        void open() {
            if (!isClosed) {
                inbox = datagramServer == null ? server.accept(later(this)) : null;
                events.onOpen(clockNanos.getAsLong());
            }
        }

        @Override
        public void accept(byte[] bytes, int offset, int length) {
            if (isClosed) {
                return;
            }
            if (inbox != null) {
                inbox.onMessage(bytes, offset, length, clockNanos.getAsLong());
            } else if (datagramServer != null) {
                byte[] datagram = Arrays.copyOfRange(bytes, offset, offset + length);
                pending.add(() -> datagramServer.onDatagram(this, datagram, length));
            }
        }

        @Override
        public void setReading(boolean reads) {
            isReading = reads;
            if (reads) {
                pending.add(this::flow);
            }
        }

        @Override
        public void close() {
            isClosed = true;
            discardAwaiting();
            if (inbox != null) {
                inbox.end(new Close(Close.LOST, "the connection was lost"));
            }
        }

        @Override
        public boolean isReliable() {
            return true;
        }

        @Override
        public void send(OutboundMessage message) {
            if (isClosed) {
                message.release();
                return;
            }
            if (message.type() == MessageType.CLOSE) {
                // A real server gives up on a socket that takes nothing, and its frames go back to the pool.
                discardAwaiting();
                bufferedBytes = 0;
            }
            message.stamp(clockNanos);
            awaiting.add(message);
            flow();
        }

        void carryDatagram(byte[] bytes, int offset, int length) {
            if (!isClosed && bufferedBytes < SOCKET_BUFFER_BYTES) {
                buffer(Arrays.copyOfRange(bytes, offset, offset + length));
                flow();
            }
        }

        @Override
        public String toString() {
            return "pipe " + address;
        }

        private void flow() {
            while (!isClosed) {
                if (!awaiting.isEmpty() && bufferedBytes < SOCKET_BUFFER_BYTES) {
                    OutboundMessage message = awaiting.remove();
                    buffer(Arrays.copyOf(message.bytes(), message.length()));
                    message.release();
                } else if (isReading && !buffered.isEmpty()) {
                    byte[] bytes = buffered.remove();
                    bufferedBytes -= bytes.length;
                    events.onData(bytes, 0, bytes.length, clockNanos.getAsLong());
                } else {
                    return;
                }
            }
        }

        private void buffer(byte[] bytes) {
            buffered.add(bytes);
            bufferedBytes += bytes.length;
        }

        private void discardAwaiting() {
            awaiting.forEach(OutboundMessage::release);
            awaiting.clear();
        }
    }
}
