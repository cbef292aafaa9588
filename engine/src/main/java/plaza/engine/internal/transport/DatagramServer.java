package plaza.engine.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.wire.ByteSink;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Reassembly;
import plaza.engine.internal.wire.WireException;

/**
 * Makes sessions out of datagrams, on one thread. It keeps nothing for an address until that has shown, by sending
 * back a cookie, that it receives there.
 *
 * @param <A> an address, which its text identifies
 */
public final class DatagramServer<A> {
    /** Where datagrams go out. */
    public interface Wire<A> {
        void send(A to, byte[] bytes, int offset, int length);
    }

    /** A cookie opens a connection for one or two of these. */
    private static final long COOKIE_PERIOD_NANOS = 16_000_000_000L;
    /** Nothing acknowledges a close, so it goes several times. */
    private static final int CLOSE_COPIES = 3;

    /** What a cookie is made from. */
    private record Recipe(String address, long period) {}

    private final Acceptor acceptor;
    private final Wire<A> wire;
    private final LongSupplier clockNanos;
    private final Mac mac;
    private final Datagrams datagrams = new Datagrams();
    private final Map<A, DatagramLink> links = new HashMap<>();
    /**
     * How many sessions have ended for each recipe that is still good. Each changes the cookie, or a late copy of a HELLO
     * would open a second session that its client takes for the first.
     */
    private final Map<Recipe, Integer> ended = new HashMap<>();

    private long sweptPeriod;

    public DatagramServer(Acceptor acceptor, Wire<A> wire, LongSupplier clockNanos, RandomGenerator secrets) {
        this.acceptor = acceptor;
        this.wire = wire;
        this.clockNanos = clockNanos;
        byte[] key = new byte[32];
        secrets.nextBytes(key);
        try {
            mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has HmacSHA256.", e);
        }
    }

    /** Takes one datagram. One that is not from a known connection, or the start of one, is ignored. */
    public void onDatagram(A from, byte[] bytes, int length) {
        if (length < Datagrams.HEADER_BYTES || length > Datagrams.MAX_BYTES) {
            return;
        }
        DatagramLink link = links.get(from);
        long period = clockNanos.getAsLong() / COOKIE_PERIOD_NANOS;
        if (period != sweptPeriod) {
            sweptPeriod = period;
            ended.keySet().removeIf(recipe -> recipe.period() < period - 1);
        }
        if (bytes[0] == Datagrams.KNOCK) {
            byte[] answer = Datagrams.bare(Datagrams.COOKIE, offer(from, period, link));
            wire.send(from, answer, 0, answer.length);
        } else if (bytes[0] == Datagrams.WHOLE || bytes[0] == Datagrams.PART) {
            long id = Datagrams.id(bytes, 0);
            if (link == null
                    && mayBeHello(bytes, length)
                    && (id == cookie(from, period) || id == cookie(from, period - 1))) {
                link = new DatagramLink(from, id, id == cookie(from, period) ? period : period - 1);
                links.put(from, link);
            }
            if (link != null && link.id == id) {
                link.receive(bytes, length);
            } else if (link != null && mayBeHello(bytes, length) && id == offer(from, period, link)) {
                // The newcomer repeats its HELLO, and by then the address is free.
                link.inbox.end(new Close(Close.LOST, "another client has its address"));
            }
        }
    }

    private static boolean mayBeHello(byte[] bytes, int length) {
        return length > Datagrams.HEADER_BYTES
                && (bytes[0] == Datagrams.PART || bytes[Datagrams.HEADER_BYTES] == MessageType.HELLO);
    }

    /** An address may pass to another client while its session is open, so a knock never gets that session's cookie. */
    private long offer(A address, long period, @Nullable DatagramLink open) {
        return cookie(address, period, open != null && open.hasWelcomed && open.cookiePeriod == period ? 1 : 0);
    }

    private long cookie(A address, long period) {
        return cookie(address, period, 0);
    }

    private long cookie(A address, long period, int turnsAhead) {
        int turn = ended.getOrDefault(new Recipe(String.valueOf(address), period), 0) + turnsAhead;
        return LittleEndian.getLong(mac.doFinal((period + " " + turn + " " + address).getBytes(UTF_8)), 0);
    }

    private final class DatagramLink implements Link {
        private final A address;
        private final long id;
        private final long cookiePeriod;
        private final Inbox inbox;
        private final Reassembly reassembly = new Reassembly();
        private final ByteSink out;
        private final ByteSink in;
        private int messageNumber;
        private boolean hasWelcomed;

        DatagramLink(A address, long id, long cookiePeriod) {
            this.address = address;
            this.id = id;
            this.cookiePeriod = cookiePeriod;
            Inbox accepted = acceptor.accept(this);
            inbox = accepted;
            out = (bytes, offset, length) -> wire.send(address, bytes, offset, length);
            in = (bytes, offset, length) -> accepted.onMessage(bytes, offset, length, clockNanos.getAsLong());
        }

        @Override
        public boolean isReliable() {
            return false;
        }

        @Override
        public void send(OutboundMessage message) {
            boolean isClose = message.type() == MessageType.CLOSE;
            hasWelcomed |= message.type() == MessageType.WELCOME;
            message.stamp(clockNanos);
            for (int copy = 0; copy < (isClose ? CLOSE_COPIES : 1); copy++) {
                messageNumber += datagrams.split(id, messageNumber, message.bytes(), 0, message.length(), out) ? 1 : 0;
            }
            message.release();
            if (isClose) {
                links.remove(address);
                // A refusal may be lost, and then the next HELLO should draw it again.
                if (hasWelcomed) {
                    ended.merge(new Recipe(String.valueOf(address), cookiePeriod), 1, Integer::sum);
                }
            }
        }

        void receive(byte[] bytes, int length) {
            try {
                reassembly.accept(bytes, 0, length, inbox.maxMessageBytes(), in);
            } catch (WireException e) {
                inbox.end(e.close());
            }
        }
    }
}
