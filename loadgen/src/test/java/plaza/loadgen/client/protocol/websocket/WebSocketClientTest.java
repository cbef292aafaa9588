package plaza.loadgen.client.protocol.websocket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Transport;
import plaza.loadgen.api.Connection;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.WebSocketProtocol;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.bot.Bots;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.client.link.FrameType;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** The rules that take time, on a virtual clock. */
class WebSocketClientTest {
    private static final long MILLI = 1_000_000;

    /** Beats ten times a second. */
    public static final class Beating implements WebSocketProtocol {
        @Override
        public void onOpen(Connection connection) {
            connection.joined();
            connection.every(Duration.ofMillis(100), () -> connection.sendText("beat"));
        }

        @Override
        public void send(Connection connection, Message message) {}
    }

    private final List<Long> dialMillis = new ArrayList<>();
    private final List<Runnable> answers = new ArrayList<>();
    private boolean isListening = true;
    private boolean answersPings = true;
    private Dialer.Events connection;
    private long nowNanos;

    @Test
    void aQuietServerThatAnswersPingsServesItsClient() {
        Tally figures = run(client("json"), 20_000);

        assertThat(figures.rate(Rate.SERVED_SHARE)).hasValue(1);
        assertThat(figures.histogram(Metric.MESSAGE_GAP).isEmpty()).isTrue();
    }

    @Test
    void aServerThatHangsServesNobodyFromThePingOn() {
        answersPings = false;

        assertThat(run(client("json"), 20_000).rate(Rate.SERVED_SHARE).orElseThrow())
                .isCloseTo(0.1, within(0.001));
    }

    @Test
    void aStreamThatStopsForGoodEndsInAnOpenGap() {
        ClientGroup group = client("json");
        for (int i = 0; i < 20; i++) {
            advance(group, 50);
            connection.onData(new byte[] {FrameType.TEXT, '1'}, 0, 2, nowNanos);
        }

        Distribution gaps = run(group, 20_000).histogram(Metric.MESSAGE_GAP);

        assertThat(gaps.open()).isOne();
        assertThat(gaps.max()).isCloseTo(20_000, within(20.0));
    }

    @Test
    void theWaitBetweenAttemptsDoublesUpToEightSeconds() {
        isListening = false;

        Tally figures = run(client("json"), 40_000);

        for (int i = 1; i < dialMillis.size(); i++) {
            long ceiling = Math.min(8000, 125L << i);
            assertThat(dialMillis.get(i) - dialMillis.get(i - 1)).isBetween(ceiling / 2, ceiling + 2);
        }
        assertThat(dialMillis).hasSizeGreaterThan(8);
        assertThat(figures.count(Clients.JOINED)).isZero();
    }

    @Test
    void aHiddenTabRunsItsProtocolsTimersOnceASecond() {
        ClientGroup group = client("class:" + Beating.class.getName());
        advance(group, 1050);
        long whileShown = group.takeReading(nowNanos).cohorts().get(0).figures().count(Counter.MESSAGES_SENT);
        group.forEachClient(client -> client.setPaused(true), nowNanos);
        advance(group, 5000);

        assertThat(whileShown).isEqualTo(10);
        assertThat(group.takeReading(nowNanos).cohorts().get(0).figures().count(Counter.MESSAGES_SENT))
                .isEqualTo(5);
    }

    private ClientGroup client(String protocol) {
        Workload workload = Workload.defaults()
                .withStages(Stages.of(1, Duration.ZERO, Duration.ofMinutes(1)))
                .withProtocol(ProtocolSpec.PLAZA.named(protocol, List.of()));
        return new ClientGroup(workload, new int[] {0}, new Server(), "", ClientHooks.NONE, new Bots(workload));
    }

    private Tally run(ClientGroup group, long millis) {
        advance(group, millis);
        group.leave(() -> nowNanos);
        return group.finish(nowNanos).cohorts().get(0).figures();
    }

    private void advance(ClientGroup group, long millis) {
        for (long endNanos = nowNanos + millis * MILLI; nowNanos < endNanos; nowNanos += MILLI) {
            List<Runnable> due = List.copyOf(answers);
            answers.clear();
            due.forEach(Runnable::run);
            group.poll(() -> nowNanos);
        }
    }

    /** Answers a millisecond later, and has nothing to say. */
    private final class Server implements Dialer {
        @Override
        public Transport transport() {
            return Transport.WS;
        }

        @Override
        public Socket dial(int client, Request request, Events events) {
            dialMillis.add(nowNanos / MILLI);
            connection = events;
            answers.add(isListening ? () -> events.onOpen(nowNanos) : () -> events.onEnd("refused", nowNanos));
            return new Socket() {
                @Override
                public void accept(byte[] bytes, int offset, int length) {
                    if (answersPings && bytes[offset] == FrameType.PING) {
                        answers.add(() -> events.onData(new byte[] {FrameType.PONG}, 0, 1, nowNanos));
                    }
                }

                @Override
                public void setReading(boolean isReading) {}

                @Override
                public void close() {}
            };
        }
    }
}
