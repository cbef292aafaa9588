package plaza.engine.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.MessageType;

class DatagramServerTest {
    private final List<byte[]> sent = new ArrayList<>();
    private final List<byte[]> received = new ArrayList<>();
    private final List<Close> endings = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();
    private long nowNanos;
    private final DatagramServer<String> server = new DatagramServer<>(
            this::accept,
            (to, bytes, offset, length) -> sent.add(Arrays.copyOfRange(bytes, offset, offset + length)),
            () -> nowNanos,
            new SplittableRandom(1));

    @Test
    void anAddressThatHasNotProvedItselfGetsNoMoreThanItSent() {
        SplittableRandom random = new SplittableRandom(2);
        for (int i = 0; i < 5000; i++) {
            byte[] stray = new byte[random.nextInt(1, 40)];
            random.nextBytes(stray);
            stray[0] = (byte) (Datagrams.KNOCK + i % 5);
            sent.clear();
            server.onDatagram("stranger", stray, stray.length);
            assertThat(sent.stream().mapToInt(bytes -> bytes.length).sum()).isLessThanOrEqualTo(stray.length);
        }
        assertThat(links).isEmpty();
    }

    @Test
    void aCookieWorksOnlyFromItsOwnAddressAndNotForEver() {
        long id = cookie("a");
        send("b", id, hello(20));
        nowNanos = 40_000_000_000L;
        send("a", id, hello(20));
        assertThat(links).isEmpty();

        send("a", cookie("a"), hello(20));
        send("a", id, hello(21));
        assertThat(received).containsExactly(hello(20));
    }

    @Test
    void aLateCopyOfAHelloOpensNothingOnceItsSessionHasEndedThoughANewKnockDoes() {
        long id = cookie("a");
        send("a", id, hello(20));
        links.get(0).send(OutboundMessage.of(new byte[] {MessageType.WELCOME}));
        links.get(0).send(OutboundMessage.of(new Close(Close.SILENT, "silent").toBytes()));

        for (; nowNanos < 60_000_000_000L; nowNanos += 1_000_000_000) {
            send("a", id, hello(20));
        }
        assertThat(links).hasSize(1);

        send("a", cookie("a"), hello(20));
        links.get(1).send(OutboundMessage.of(new byte[] {MessageType.WELCOME}));
        links.get(1).send(OutboundMessage.of(new Close(Close.SILENT, "silent").toBytes()));
        send("a", cookie("a"), hello(20));
        assertThat(links).hasSize(3);
    }

    @Test
    void aNewClientAtTheAddressOfAnOpenSessionEndsThatAndGetsItsOwn() {
        send("a", cookie("a"), hello(20));
        links.get(0).send(OutboundMessage.of(new byte[] {MessageType.WELCOME}));
        long newcomer = cookie("a");
        assertThat(endings).isEmpty();

        send("a", newcomer, hello(21));
        assertThat(received).containsExactly(hello(20));
        assertThat(endings).singleElement().matches(Close::invitesResume);

        links.get(0).send(OutboundMessage.of(endings.get(0).toBytes()));
        send("a", newcomer, hello(21));
        assertThat(links).hasSize(2);
        assertThat(received).containsExactly(hello(20), hello(21));
    }

    @Test
    void aLongMessageGoesInSmallDatagramsAndSurvivesReorderingAndRepeats() {
        long id = cookie("a");
        send("a", id, hello(20));
        sent.clear();
        links.get(0).send(OutboundMessage.of(hello(9000)));
        assertThat(sent).hasSize(8).allMatch(datagram -> datagram.length <= 1200);

        List<byte[]> shuffled = new ArrayList<>(sent);
        shuffled.addAll(sent);
        Collections.shuffle(shuffled, new Random(3));
        shuffled.forEach(datagram -> server.onDatagram("a", datagram, datagram.length));
        assertThat(received).containsExactly(hello(20), hello(9000));
    }

    @Test
    void aMessageOverTheLimitIsRefusedByItsFirstPart() {
        send("a", cookie("a"), hello(100_000));

        assertThat(received).isEmpty();
        assertThat(endings.get(0).code()).isEqualTo(Close.TOO_LARGE);
    }

    private long cookie(String address) {
        server.onDatagram(address, Datagrams.bare(Datagrams.KNOCK, 0), Datagrams.HEADER_BYTES);
        return Datagrams.id(sent.get(sent.size() - 1), 0);
    }

    private void send(String address, long id, byte[] message) {
        new Datagrams()
                .split(
                        id,
                        0,
                        message,
                        0,
                        message.length,
                        (bytes, offset, length) -> server.onDatagram(address, bytes, length));
    }

    private static byte[] hello(int length) {
        byte[] message = new byte[length];
        new SplittableRandom(length).nextBytes(message);
        message[0] = MessageType.HELLO;
        return message;
    }

    private Inbox accept(Link link) {
        links.add(link);
        return new Inbox() {
            @Override
            public void onMessage(byte[] bytes, int offset, int length, long now) {
                received.add(Arrays.copyOfRange(bytes, offset, offset + length));
            }

            @Override
            public void end(Close close) {
                endings.add(close);
            }

            @Override
            public int maxMessageBytes() {
                return Hello.MAX_BYTES;
            }
        };
    }
}
