package plaza.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Cursor;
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
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Tally;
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

    private static final Step FIRST_COMMAND = new Step(Act.COMMAND.ordinal(), 0, 0, new byte[0]);
    private static final long LONGEST_DELAY_NANOS = 20_000_000_000L;

    /** A client is polled a few times at one instant. Past this it would keep its event loop spinning. */
    private static final int MOST_POLLS_AT_ONCE = 10;

    static Stream<byte[]> seeds() {
        return Stream.of(
                        asMessages(SmallRun.ON_TCP),
                        asDatagrams(SmallRun.ON_UDP),
                        asMessages(SmallRun.GAME_ON_TCP),
                        asDatagrams(SmallRun.GAME_ON_UDP))
                .map(Step::join);
    }

    @Test
    void theSeedsOfTheGameReachItsEventsAndTimeItsReliableCommands() {
        assertThat(List.of(asMessages(SmallRun.GAME_ON_TCP), asDatagrams(SmallRun.GAME_ON_UDP)))
                .map(ClientFuzzTest::play)
                .allSatisfy(figures -> {
                    assertThat(figures.count(Counter.EVENTS)).isPositive();
                    assertThat(figures.histogram(Metric.INPUT_LATENCY).count()).isPositive();
                });
    }

    @MethodSource("seeds")
    @FuzzTest
    void nothingThatAServerSendsBreaksAClientOrItsMeter(byte[] input) {
        Tally figures = play(Step.parse(input));
        assertThat(Counter.builtIn()).allMatch(counter -> figures.count(counter) >= 0);
    }

    private static List<Step> asMessages(SmallRun run) {
        List<Step> steps = new ArrayList<>();
        for (Step event : run.eventsOf(EventKind.DOWN)) {
            steps.add(new Step(Act.MESSAGE.ordinal(), 0, 40, event.payload()));
            steps.add(FIRST_COMMAND);
        }
        return steps;
    }

    private static List<Step> asDatagrams(SmallRun run) {
        List<Step> steps = new ArrayList<>();
        ByteSink wire = (bytes, offset, length) ->
                steps.add(new Step(Act.DATAGRAM.ordinal(), 0, 40, Arrays.copyOfRange(bytes, offset, offset + length)));
        wire.accept(Datagrams.bare(Datagrams.COOKIE, 0));
        for (Step event : run.eventsOf(EventKind.DOWN)) {
            // A welcome may have bytes after its last part, and with them it is split.
            byte[] message = steps.size() == 1 ? Arrays.copyOf(event.payload(), Datagrams.MAX_BYTES) : event.payload();
            new Datagrams().split(0, 0, message, 0, message.length, wire);
            steps.add(FIRST_COMMAND);
        }
        return steps;
    }

    private static Tally play(List<Step> steps) {
        Stage stage = new Stage(steps.stream().noneMatch(step -> step.kindAmong(Act.values()) == Act.DATAGRAM));
        steps.forEach(stage::play);
        stage.advance(1_000_000_000);
        stage.meter.onLeave(stage.nowNanos);
        stage.meter.finish();
        return stage.ledger.take(stage.nowNanos);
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
                List<?> arguments = type.arguments().stream()
                        .map(field -> field.kind() == Field.Kind.TEXT ? "" : 0L)
                        .toList();
                long id = client.send(type, arguments, nowNanos);
                if (id > 0 && type.isReliable()) {
                    meter.onReliableCommandSent(id, nowNanos);
                } else if (id > 0) {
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
            }
            for (Cursor entity = mirror.cursor(); entity.next(); ) {
                assertThat(entity.type().fields()).filteredOn(entity::has).allMatch(field -> isSound(entity, field));
            }
        }

        private static boolean isSound(Cursor entity, Field field) {
            return switch (field.kind()) {
                case TEXT -> entity.getText(field).getBytes(UTF_8).length <= field.max();
                case INT64 -> true;
                case BOOLEAN, INTEGER, DECIMAL -> !Double.isNaN(entity.get(field));
            };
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
