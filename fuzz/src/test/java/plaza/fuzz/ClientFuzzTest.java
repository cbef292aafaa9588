package plaza.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Mirror;
import plaza.engine.client.Uplink;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.transport.DatagramClient;
import plaza.engine.internal.wire.ByteSink;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.plaza.PlazaMeter;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.spec.workload.Impairment;

class ClientFuzzTest {
    private enum Act {
        MESSAGE,
        DATAGRAM,
        COMMAND,
        PAUSE,
        WAKE,
        DISCONNECT,
        LEAVE
    }

    private static final long LONGEST_DELAY_NANOS = 20_000_000_000L;

    /** A client is polled a few times at one instant. Past this it would keep its event loop spinning. */
    private static final int MOST_POLLS_AT_ONCE = 10;

    static Stream<byte[]> seeds() {
        List<Step> messages = new ArrayList<>();
        for (Step event : SmallRun.ON_TCP.eventsOf(EventKind.DOWN)) {
            messages.add(new Step(Act.MESSAGE.ordinal(), 0, 40, event.payload()));
            messages.add(new Step(Act.COMMAND.ordinal(), 0, 0, new byte[0]));
        }
        List<Step> datagrams = new ArrayList<>();
        ByteSink wire = (bytes, offset, length) -> datagrams.add(
                new Step(Act.DATAGRAM.ordinal(), 0, 40, Arrays.copyOfRange(bytes, offset, offset + length)));
        wire.accept(Datagrams.bare(Datagrams.COOKIE, 0));
        for (Step event : SmallRun.ON_UDP.eventsOf(EventKind.DOWN)) {
            // A welcome may have bytes after its last part, and with them it is split.
            byte[] message =
                    datagrams.size() == 1 ? Arrays.copyOf(event.payload(), Datagrams.MAX_BYTES) : event.payload();
            new Datagrams().split(0, 0, message, 0, message.length, wire);
        }
        return Stream.of(messages, datagrams).map(Step::join);
    }

    @MethodSource("seeds")
    @FuzzTest
    void nothingThatAServerSendsBreaksAClientOrItsMeter(byte[] input) {
        List<Step> steps = Step.parse(input);
        Stage stage = new Stage(steps.stream().noneMatch(step -> step.kindAmong(Act.values()) == Act.DATAGRAM));
        steps.forEach(stage::play);
        stage.advance(1_000_000_000);
        stage.meter.onLeave(stage.nowNanos);
        stage.meter.finish();
        var figures = stage.ledger.take(stage.nowNanos);
        assertThat(Counter.builtIn()).allMatch(counter -> figures.count(counter) >= 0);
    }

    private static final class Stage implements Uplink {
        final CohortRecorder ledger = new CohortRecorder("fuzzed");
        final ClockOffset clock = new ClockOffset();
        final PlazaMeter meter = new PlazaMeter(0, ledger, clock, () -> this.client, Impairment.NONE);
        final Client client = new Client(ClientSettings.defaults(), clock, this, meter);
        long nowNanos;

        private final boolean isReliable;
        private final DatagramClient datagrams = new DatagramClient(
                (bytes, offset, length) -> {},
                (bytes, offset, length) -> client.onMessage(bytes, offset, length, nowNanos),
                0);

        Stage(boolean isReliable) {
            this.isReliable = isReliable;
            meter.onJoinScheduled(0);
            client.start(0);
        }

        void play(Step step) {
            advance(Math.min(step.delayNanos(), LONGEST_DELAY_NANOS));
            client.onConnected(nowNanos);
            byte[] bytes = step.payload();
            switch (step.kindAmong(Act.values())) {
                case MESSAGE -> client.onMessage(bytes, 0, bytes.length, nowNanos);
                case DATAGRAM -> receive(bytes);
                case COMMAND -> command(step.who());
                case PAUSE -> client.pause(nowNanos);
                case WAKE -> client.wake(nowNanos);
                case DISCONNECT -> client.onDisconnected("gone", nowNanos);
                case LEAVE -> client.leave(nowNanos);
            }
            if (meter.hasJoined()) {
                readWhole(client.mirror());
            }
        }

        void advance(long nanos) {
            long untilNanos = nowNanos + nanos;
            int polls = 0;
            for (long due = client.nextDeadlineNanos(); due <= untilNanos; due = client.nextDeadlineNanos()) {
                polls = due > nowNanos ? 0 : polls + 1;
                if (polls > MOST_POLLS_AT_ONCE) {
                    throw new AssertionError("The client's deadline stays in the past.");
                }
                nowNanos = Math.max(nowNanos, due);
                client.poll(nowNanos);
            }
            nowNanos = untilNanos;
        }

        private void receive(byte[] datagram) {
            try {
                datagrams.onDatagram(datagram, 0, datagram.length);
            } catch (WireException nonsense) {
                client.onDisconnected(nonsense.getMessage(), nowNanos);
            }
        }

        private void command(int choice) {
            if (meter.hasJoined() && choice < schema().commands().size()) {
                CommandType type = schema().commands().get(choice);
                long id = client.send(type, new double[type.arguments().size()], nowNanos);
                if (id > 0) {
                    meter.onCommandSent(id, nowNanos);
                }
            }
        }

        private static void readWhole(Mirror mirror) {
            long[] keys = mirror.keys();
            assertThat(keys.length).isEqualTo(mirror.size());
            for (long key : keys) {
                assertThat(Double.isNaN(mirror.x(key)) || Double.isNaN(mirror.y(key)))
                        .isFalse();
                assertThat(mirror.type(key).fields()).noneMatch(field -> Double.isNaN(mirror.get(key, field)));
            }
        }

        private Schema schema() {
            return client.catalog().schema();
        }

        @Override
        public void connect() {}

        @Override
        public void send(byte[] bytes, int length) {}

        @Override
        public void disconnect() {}

        @Override
        public boolean isReliable() {
            return isReliable;
        }
    }
}
