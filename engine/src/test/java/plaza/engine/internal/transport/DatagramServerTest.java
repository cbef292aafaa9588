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
import plaza.engine.internal.wire.Probe;

class DatagramServerTest {
    private final List<byte[]> sent = new ArrayList<>();
    private final List<String> recipients = new ArrayList<>();
    private final List<byte[]> received = new ArrayList<>();
    private final List<Close> endings = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();
    private long nowNanos;
    private final DatagramServer<String> server = new DatagramServer<>(
            this::accept,
            (to, bytes, offset, length) -> {
                recipients.add(to);
                sent.add(Arrays.copyOfRange(bytes, offset, offset + length));
            },
            () -> nowNanos,
            new SplittableRandom(1));

    @Test
    void anAddressThatHasNotProvedItselfGetsNoMoreThanItSent() {
        SplittableRandom random = new SplittableRandom(2);
        for (int i = 0; i < 5000; i++) {
            byte[] stray = new byte[random.nextInt(1, 40)];
            random.nextBytes(stray);
            stray[0] = (byte) (Datagrams.KNOCK + i % 7);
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

    @Test
    void aSessionFollowsItsClientToANewAddressAndBack() {
        Player player = new Player("a");
        for (String address : List.of("b", "c", "a")) {
            player.address = address;
            received.clear();
            player.send(hello(21));
            player.send(hello(22));

            assertThat(received).containsExactly(hello(22));
            assertThat(addressOf(links.get(0))).isEqualTo(address);
        }
        assertThat(links).hasSize(1);
        assertThat(endings).isEmpty();
    }

    @Test
    void twoClientsMaySwapTheirAddresses() {
        Player one = new Player("a");
        Player other = new Player("b");
        one.address = "b";
        other.address = "a";
        one.send(hello(21));
        other.send(hello(21));

        assertThat(links).extracting(this::addressOf).containsExactly("b", "a");
        assertThat(endings).isEmpty();
    }

    @Test
    void aStrangerWhoRepeatsAllThatAClientSentGetsOnlyChallenges() {
        Player player = new Player("a");
        for (String address : List.of("b", "c")) {
            player.address = address;
            player.send(hello(21));
        }
        received.clear();
        for (String stranger : List.of("a", "b", "d")) {
            for (byte[] copy : player.datagrams) {
                sent.clear();
                server.onDatagram(stranger, copy, copy.length);
                assertThat(sent.stream().mapToInt(bytes -> bytes.length).sum()).isLessThanOrEqualTo(copy.length);
            }
        }

        assertThat(received).isEmpty();
        assertThat(addressOf(links.get(0))).isEqualTo("c");
    }

    @Test
    void whoeverGetsAClientsOldAddressGetsASessionOfItsOwn() {
        Player player = new Player("a");
        player.address = "b";
        player.send(hello(21));
        new Player("a").send(hello(22));

        assertThat(links).extracting(this::addressOf).containsExactly("b", "a");
    }

    /** A client that has been welcomed, and hears the server's answer to each datagram at once. */
    private final class Player {
        final List<byte[]> datagrams = new ArrayList<>();
        String address;
        private final DatagramClient client = new DatagramClient(this::transmit, (bytes, offset, length) -> {}, 0);

        Player(String address) {
            this.address = address;
            client.poll(0);
            send(hello(20));
            links.get(links.size() - 1).send(OutboundMessage.of(new byte[] {MessageType.WELCOME}));
        }

        void send(byte[] message) {
            client.send(message, message.length, new Datagrams());
        }

        private void transmit(byte[] bytes, int offset, int length) {
            byte[] datagram = Arrays.copyOfRange(bytes, offset, offset + length);
            datagrams.add(datagram);
            sent.clear();
            server.onDatagram(address, datagram, length);
            List.copyOf(sent).forEach(answer -> client.onDatagram(answer, 0, answer.length));
        }
    }

    private String addressOf(Link link) {
        link.send(OutboundMessage.of(Probe.ask(1)));
        return recipients.get(recipients.size() - 1);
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
