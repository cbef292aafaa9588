package plaza.bench;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Uplink;
import plaza.engine.internal.Engine;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.options.EngineOptions;

/** A client queueing, decoding and verifying one of the town's frames. A thousand take turns, so mirrors go cold. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
public class ClientBenchmark {
    private static final int CLIENTS = 1000;
    private static final int TICKS_TO_JOIN = 20;

    private final Engine engine = Engines.forTown(EngineOptions.defaults().with(EngineOptions.WORKERS, 1));
    private final ClockOffset clockOffset = new ClockOffset();
    private final List<Player> players;
    private final Snapshot joined;
    private long nowNanos;

    public ClientBenchmark() {
        players = IntStream.range(0, CLIENTS).mapToObj(Player::new).toList();
        for (int i = 0; i < TICKS_TO_JOIN; i++) {
            tick();
            decode();
        }
        joined = engine.snapshot(Long.MAX_VALUE);
    }

    @Setup(Level.Invocation)
    public final void tick() {
        nowNanos = engine.nextTickNanos();
        engine.tick(nowNanos);
    }

    @Benchmark
    @OperationsPerInvocation(CLIENTS)
    public final void decode() {
        players.forEach(Player::play);
    }

    @TearDown
    public void close() {
        try (engine) {
            Engines.requireFullService(engine, joined, CLIENTS);
        }
    }

    private final class Player implements Link, Uplink {
        private final Queue<OutboundMessage> outbound = new ArrayDeque<>();
        private final Inbox inbox = engine.accept(this);
        private final Client client;

        Player(int id) {
            ClientSettings settings = ClientSettings.defaults().withName("client-" + id);
            client = new Client(settings, clockOffset, this, new ClientListener() {});
            client.start(0);
            client.onConnected(0);
        }

        void play() {
            while (!outbound.isEmpty()) {
                OutboundMessage message = outbound.remove();
                message.stamp(() -> nowNanos);
                client.onMessage(message.bytes(), 0, message.length(), nowNanos);
                message.release();
            }
            client.poll(nowNanos);
        }

        @Override
        public void send(OutboundMessage message) {
            outbound.add(message);
        }

        @Override
        public void send(byte[] bytes, int length) {
            inbox.onMessage(bytes, 0, length, nowNanos);
        }

        @Override
        public boolean isReliable() {
            return true;
        }

        @Override
        public void connect() {
            // The engine has accepted this link already.
        }

        @Override
        public void disconnect() {
            throw new IllegalStateException("A healthy client hung up.");
        }
    }
}
