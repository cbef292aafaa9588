package plaza.engine.server;

import java.net.InetSocketAddress;
import java.util.BitSet;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.Session;
import plaza.engine.internal.capture.CaptureWriter;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.transport.Acceptor;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;

/** Stands between the transports and the engine, and records the messages of the sessions that are admitted. */
final class SessionRecorder implements Acceptor {
    private static final int UNRECORDED = -1;

    private final Acceptor engine;
    private final CaptureWriter capture;
    private final LongSupplier clockNanos;

    // Both are the tick thread's. A session keeps its number when it resumes.
    private final Map<Session, Integer> numbers = new WeakHashMap<>();
    private final BitSet taken = new BitSet();

    SessionRecorder(Acceptor engine, CaptureWriter capture, LongSupplier clockNanos) {
        this.engine = engine;
        this.capture = capture;
        this.clockNanos = clockNanos;
    }

    @Override
    public Inbox accept(Link link) {
        TappedLink tapped = new TappedLink(link);
        Inbox inbox = engine.accept(tapped);
        return new Inbox() {
            @Override
            public void onMessage(byte[] bytes, int offset, int length, long nowNanos) {
                int client = tapped.client;
                if (client != UNRECORDED) {
                    capture.record(EventKind.UP, client, nowNanos, bytes, offset, length);
                }
                inbox.onMessage(bytes, offset, length, nowNanos);
            }

            @Override
            public void end(Close close) {
                inbox.end(close);
            }

            @Override
            public int maxMessageBytes() {
                return inbox.maxMessageBytes();
            }
        };
    }

    /** The load generator's clients are named by their numbers, which then match those in its own capture. */
    private int newNumber(Session session) {
        int number = taken.nextClearBit(session.name().matches("\\d{1,6}") ? Integer.parseInt(session.name()) : 0);
        taken.set(number);
        return number;
    }

    private final class TappedLink implements Link {
        private final Link link;
        private volatile int client = UNRECORDED;
        private @Nullable Session session;
        private @Nullable String label;

        TappedLink(Link link) {
            this.link = link;
        }

        @Override
        public boolean isReliable() {
            return link.isReliable();
        }

        @Override
        public InetSocketAddress address() {
            return link.address();
        }

        @Override
        public void onAdmitted(Session admitted) {
            int number = numbers.computeIfAbsent(admitted, SessionRecorder.this::newNumber);
            if (capture.includes(number)) {
                session = admitted;
                capture.record(EventKind.CONNECTED, number, clockNanos.getAsLong(), new ByteWriter());
                client = number;
            }
        }

        @Override
        public void send(OutboundMessage message) {
            if (session != null) {
                long nowNanos = clockNanos.getAsLong();
                if (!session.label().equals(label)) {
                    label = session.label();
                    capture.record(EventKind.LABEL, client, nowNanos, new ByteWriter().text(label));
                }
                capture.record(EventKind.DOWN, client, nowNanos, message.bytes(), 0, message.length());
            }
            link.send(message);
        }
    }
}
