package plaza.engine.internal.transport;

import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.wire.ByteSink;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Reassembly;
import plaza.engine.internal.wire.WireException;

/**
 * Makes sessions out of datagrams, on one thread. It keeps nothing for an address until that has shown, by sending
 * back a cookie, that it receives there. A session follows its client to a new address once the client has answered a
 * challenge there.
 *
 * @param <A> an address, which its text identifies
 */
public final class DatagramServer<A> {
    /** Where datagrams go out. */
    public interface Wire<A> {
        void send(A to, byte[] bytes, int offset, int length);
    }

    /** Nothing acknowledges a close, so it goes several times. */
    private static final int CLOSE_COPIES = 3;

    private final Acceptor acceptor;
    private final Wire<A> wire;
    private final LongSupplier clockNanos;
    private final Cookies cookies;
    private final Datagrams datagrams = new Datagrams();
    private final Map<A, DatagramLink> linkByAddress = new HashMap<>();
    private final Map<Long, DatagramLink> linkById = new HashMap<>();

    public DatagramServer(Acceptor acceptor, Wire<A> wire, LongSupplier clockNanos, RandomGenerator secrets) {
        this.acceptor = acceptor;
        this.wire = wire;
        this.clockNanos = clockNanos;
        cookies = new Cookies(secrets);
    }

    /** Takes one datagram. One that is not from a known connection, or the start of one, is ignored. */
    public void onDatagram(A from, byte[] bytes, int length) {
        if (length < Datagrams.HEADER_BYTES || length > Datagrams.MAX_BYTES) {
            return;
        }
        cookies.advanceTo(clockNanos.getAsLong());
        switch (bytes[0]) {
            case Datagrams.KNOCK -> onKnock(from, length);
            case Datagrams.WHOLE, Datagrams.PART -> onData(from, bytes, length);
            case Datagrams.MOVE -> onMove(from, bytes, length);
            default -> {}
        }
    }

    private void onKnock(A from, int length) {
        long id = offer(from);
        answer(
                from,
                length < Datagrams.KEYED_BYTES
                        ? Datagrams.bare(Datagrams.COOKIE, id)
                        : Datagrams.keyed(Datagrams.COOKIE, id, cookies.keyOf(id)));
    }

    private void onData(A from, byte[] bytes, int length) {
        long id = Datagrams.id(bytes, 0);
        DatagramLink here = linkByAddress.get(from);
        if (here != null && here.id == id) {
            here.receive(bytes, length);
            return;
        }
        DatagramLink elsewhere = linkById.get(id);
        if (elsewhere != null) {
            answer(from, Datagrams.bare(Datagrams.CHALLENGE, elsewhere.challengeFor(from)));
        } else if (here == null && mayBeHello(bytes, length)) {
            cookies.recipeOf(id, from)
                    .ifPresent(recipe -> open(from, id, recipe).receive(bytes, length));
        } else if (here != null && mayBeHello(bytes, length) && id == offer(from)) {
            // The newcomer repeats its HELLO, and by then the address is free.
            here.inbox.end(new Close(Close.LOST, "another client has its address"));
        }
    }

    private void onMove(A from, byte[] bytes, int length) {
        DatagramLink link = linkById.get(Datagrams.id(bytes, 0));
        if (link != null
                && length >= Datagrams.KEYED_BYTES
                && Datagrams.payload(bytes, 0) == KeyedHash.proof(cookies.keyOf(link.id), link.challengeFor(from))) {
            link.moveTo(from);
        }
    }

    private DatagramLink open(A address, long id, Cookies.Recipe recipe) {
        DatagramLink link = new DatagramLink(address, id, recipe);
        linkByAddress.put(address, link);
        linkById.put(id, link);
        return link;
    }

    private void answer(A to, byte[] datagram) {
        wire.send(to, datagram, 0, datagram.length);
    }

    private static boolean mayBeHello(byte[] bytes, int length) {
        return length > Datagrams.HEADER_BYTES
                && (bytes[0] == Datagrams.PART || bytes[Datagrams.HEADER_BYTES] == MessageType.HELLO);
    }

    /** An address may pass to another client while its session is open, so a knock never gets that session's cookie. */
    private long offer(A address) {
        DatagramLink open = linkByAddress.get(address);
        long cookie = cookies.current(address);
        return open != null && open.hasWelcomed && open.id == cookie ? cookies.next(address) : cookie;
    }

    private final class DatagramLink implements Link {

        private final long id;

        private final Inbox inbox;
        private final Reassembly reassembly = new Reassembly();
        private final ByteSink out;
        private final ByteSink in;
        private volatile A address;
        /** Of its cookie, until that is used up. */
        private Cookies.@Nullable Recipe recipe;

        private int moves;
        private int messageNumber;
        private boolean hasWelcomed;

        DatagramLink(A address, long id, Cookies.Recipe recipe) {
            this.address = address;
            this.id = id;
            this.recipe = recipe;
            Inbox accepted = acceptor.accept(this);
            inbox = accepted;
            out = (bytes, offset, length) -> wire.send(this.address, bytes, offset, length);
            in = (bytes, offset, length) -> accepted.onMessage(bytes, offset, length, clockNanos.getAsLong());
        }

        @Override
        public boolean isReliable() {
            return false;
        }

        @Override
        public InetSocketAddress address() {
            return address instanceof InetSocketAddress remote ? remote : Link.super.address();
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
                linkByAddress.remove(address, this);
                linkById.remove(id, this);
                // A refusal may be lost, and then the next HELLO should draw it again.
                if (hasWelcomed) {
                    useUpCookie();
                }
            }
        }

        long challengeFor(A newAddress) {
            return cookies.challenge(id, moves, newAddress);
        }

        /** A NAT may give it the port that another session had. That one keeps its id, and can move in its turn. */
        void moveTo(A newAddress) {
            useUpCookie();
            linkByAddress.remove(address, this);
            address = newAddress;
            moves++;
            DatagramLink displaced = linkByAddress.put(newAddress, this);
            if (displaced != null) {
                displaced.useUpCookie();
            }
        }

        private void useUpCookie() {
            if (recipe != null) {
                cookies.useUp(recipe);
                recipe = null;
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
