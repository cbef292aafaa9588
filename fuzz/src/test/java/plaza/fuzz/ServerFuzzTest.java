package plaza.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.DropReason;
import plaza.engine.client.Event;
import plaza.engine.client.Uplink;
import plaza.engine.internal.Engine;
import plaza.engine.internal.EngineEnvironment;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.transport.DatagramServer;
import plaza.engine.internal.wire.ByteSink;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.LittleEndian;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;

class ServerFuzzTest {
    private enum Act {
        SEND_ON_STREAM,
        SEND_DATAGRAM,
        SEND_DATAGRAM_WITH_COOKIE,
        RECONNECT
    }

    private static final int PEERS = 2;
    private static final long LONGEST_NANOS = 20_000_000_000L;

    static Stream<byte[]> seeds() {
        byte[] longHello = new Hello(0, "n".repeat(1200), "", "", "").toBytes();
        return Stream.of(
                        onStream(sent(SmallRun.ON_TCP)),
                        asDatagrams(sent(SmallRun.ON_UDP)),
                        asDatagrams(List.of(longHello)))
                .map(Step::join);
    }

    static Stream<byte[]> gameSeeds() {
        return Stream.of(onStream(sent(SmallRun.GAME_ON_TCP)), asDatagrams(sent(SmallRun.GAME_ON_UDP)))
                .map(Step::join);
    }

    @Test
    void theSeedsOfTheGameMakeEventsThatTheOtherClientHears() {
        assertThat(gameSeeds()).allMatch(seed -> play(SmallRun.GAME_SERVER, seed).eventsHeard > 0);
    }

    @MethodSource("seeds")
    @FuzzTest
    void nothingThatPeersSendHarmsTheServerOrAnotherClient(byte[] input) {
        play(SmallRun.SERVER, input);
    }

    @MethodSource("gameSeeds")
    @FuzzTest
    void noTextOrReliableCommandHarmsTheServerOrAnotherClient(byte[] input) {
        play(SmallRun.GAME_SERVER, input);
    }

    private static Stage play(ServerSpec server, byte[] input) {
        Stage stage = new Stage(server);
        try (Engine engine = stage.engine) {
            Step.parse(input).forEach(stage::play);
            stage.advance(1_000_000_000);

            assertThat(stage.bystander.isInSync()).isTrue();
            assertThat(engine.snapshot(0).closed())
                    .noneMatch(note -> note.close().code() == Close.OUR_FAULT);
        }
        return stage;
    }

    private static List<Step> onStream(List<byte[]> messages) {
        return messages.stream()
                .map(message -> step(Act.SEND_ON_STREAM, message))
                .toList();
    }

    private static List<byte[]> sent(SmallRun run) {
        return run.eventsOf(EventKind.UP).stream().map(Step::payload).toList();
    }

    private static List<Step> asDatagrams(List<byte[]> messages) {
        List<Step> steps = new ArrayList<>(List.of(step(Act.SEND_DATAGRAM, Datagrams.bare(Datagrams.KNOCK, 0))));
        ByteSink wire = (bytes, offset, length) ->
                steps.add(step(Act.SEND_DATAGRAM_WITH_COOKIE, Arrays.copyOfRange(bytes, offset, offset + length)));
        messages.forEach(message -> new Datagrams().split(0, 0, message, 0, message.length, wire));
        return steps;
    }

    private static Step step(Act act, byte[] payload) {
        return new Step(act.ordinal(), 0, 50, payload);
    }

    private record StreamTo(ByteSink peer) implements Link {
        @Override
        public boolean isReliable() {
            return true;
        }

        @Override
        public void send(OutboundMessage message) {
            peer.accept(message.bytes(), 0, message.length());
            message.release();
        }
    }

    /** An engine, the peers that the input drives, and one real client that must not notice them. */
    private static final class Stage implements Uplink, ClientListener {
        final Engine engine;
        final Client bystander = new Client(ClientSettings.defaults(), new ClockOffset(), this, this);

        private final Deque<byte[]> toBystander = new ArrayDeque<>();
        private final Inbox fromBystander;
        private final Inbox[] streams = new Inbox[PEERS];
        private final long[] cookies = new long[PEERS];
        private final DatagramServer<Integer> datagrams;
        private long nowNanos;
        int eventsHeard;

        Stage(ServerSpec server) {
            engine = new Engine(
                    Worlds.create(server),
                    Worlds.settingsOf(server),
                    server.options(),
                    new EngineEnvironment(() -> 0, new SplittableRandom(1), warning -> {}, () -> {}, ""));
            fromBystander = engine.accept(
                    new StreamTo((bytes, offset, length) -> toBystander.add(Arrays.copyOf(bytes, length))));
            datagrams = new DatagramServer<>(
                    engine::accept,
                    (to, bytes, offset, length) -> cookies[to] = Datagrams.id(bytes, offset),
                    () -> nowNanos,
                    new SplittableRandom(2));
            bystander.start(0);
            bystander.onConnected(0);
        }

        void play(Step step) {
            advance(Math.min(step.delayNanos(), LONGEST_NANOS - nowNanos));
            int peer = step.who() % PEERS;
            byte[] bytes = step.payload();
            switch (step.kindAmong(Act.values())) {
                case SEND_ON_STREAM -> stream(peer).onMessage(bytes, 0, bytes.length, nowNanos);
                case SEND_DATAGRAM -> datagrams.onDatagram(peer, bytes, bytes.length);
                case SEND_DATAGRAM_WITH_COOKIE -> {
                    if (bytes.length >= Datagrams.HEADER_BYTES) {
                        LittleEndian.putLong(bytes, 1, cookies[peer]);
                        datagrams.onDatagram(peer, bytes, bytes.length);
                    }
                }
                case RECONNECT -> {
                    stream(peer).end(new Close(Close.LOST, "gone"));
                    streams[peer] = null;
                }
            }
        }

        void advance(long nanos) {
            long untilNanos = nowNanos + nanos;
            while (engine.nextTickNanos() <= untilNanos) {
                nowNanos = engine.nextTickNanos();
                engine.tick(nowNanos);
                for (byte[] message = toBystander.poll(); message != null; message = toBystander.poll()) {
                    bystander.onMessage(message, 0, message.length, nowNanos);
                }
                bystander.poll(nowNanos);
            }
            nowNanos = untilNanos;
        }

        private Inbox stream(int peer) {
            if (streams[peer] == null) {
                streams[peer] = engine.accept(new StreamTo((bytes, offset, length) -> {}));
            }
            return streams[peer];
        }

        @Override
        public void onEvent(Event event, long atNanos) {
            eventsHeard++;
        }

        @Override
        public void onMirrorDropped(DropReason reason, long atNanos) {
            throw new AssertionError("The bystander lost its mirror: " + reason);
        }

        @Override
        public void connect() {}

        @Override
        public void send(byte[] bytes, int length) {
            fromBystander.onMessage(bytes, 0, length, nowNanos);
        }

        @Override
        public void disconnect() {
            throw new AssertionError("The bystander lost its connection.");
        }

        @Override
        public boolean isReliable() {
            return true;
        }
    }
}
