package plaza.bench;

import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import plaza.engine.internal.Engine;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.bot.Bots;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** The real engine and the generator's real clients, joined by pipes that allocate nothing, and each side's garbage. */
final class Allocation implements Dialer, AutoCloseable {
    private static final int CLIENTS = 200;
    /** Counted in ticks, because buffers grow to their lasting size with the world's time and not the machine's. */
    private static final int WARM_TICKS = 2000;

    private static final int MEASURED_TICKS = 1000;

    private final Engine engine = Engines.forTown(EngineOptions.defaults());
    private final List<Pipe> pipes = new ArrayList<>();
    private final LongSupplier clock = this::nowNanos;
    private long nowNanos;
    private long clientBytes;

    Map<String, Double> measure() {
        ClientGroup clients = new ClientGroup(
                Workload.defaults().withStages(Stages.of(CLIENTS, null, Duration.ofDays(1))),
                IntStream.range(0, CLIENTS).toArray(),
                this,
                "",
                ClientHooks.NONE,
                new Bots(Workload.defaults()));
        run(clients, WARM_TICKS);
        Snapshot warm = engine.snapshot(Long.MAX_VALUE);
        clientBytes = 0;
        long before = ThreadCounters.allocatedBytesOfAllThreads();
        run(clients, MEASURED_TICKS);
        long serverBytes = ThreadCounters.allocatedBytesOfAllThreads() - before - clientBytes;
        Engines.requireFullService(engine, warm, CLIENTS);

        double frames = CLIENTS * MEASURED_TICKS;
        long updates = engine.snapshot(Long.MAX_VALUE).count(Stat.UPDATES_SENT) - warm.count(Stat.UPDATES_SENT);
        return Map.of(
                "server_bytes_per_frame", serverBytes / frames,
                "client_bytes_per_frame", clientBytes / frames,
                "updates_per_frame", updates / frames);
    }

    @Override
    public Transport transport() {
        return Transport.TCP;
    }

    @Override
    public Socket dial(int client, Request request, Events events) {
        Pipe pipe = new Pipe(events);
        pipes.add(pipe);
        return pipe;
    }

    @Override
    public void close() {
        engine.close();
    }

    private long nowNanos() {
        return nowNanos;
    }

    private void run(ClientGroup clients, int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            nowNanos = engine.nextTickNanos();
            engine.tick(nowNanos);
            long before = ThreadCounters.allocatedBytes();
            for (int i = 0; i < pipes.size(); i++) {
                pipes.get(i).deliver();
            }
            while (clients.nextDueNanos() < engine.nextTickNanos()) {
                nowNanos = Math.max(nowNanos, clients.nextDueNanos());
                clients.poll(clock);
            }
            clientBytes += ThreadCounters.allocatedBytes() - before;
        }
    }

    private final class Pipe implements Socket, Link {
        private final Queue<OutboundMessage> outbound = new ArrayDeque<>();
        private final Events events;
        private final Inbox inbox = engine.accept(this);
        private boolean isOpen;

        Pipe(Events events) {
            this.events = events;
        }

        void deliver() {
            if (!isOpen) {
                isOpen = true;
                events.onOpen(nowNanos);
            }
            while (!outbound.isEmpty()) {
                OutboundMessage message = outbound.remove();
                message.stamp(clock);
                events.onData(message.bytes(), 0, message.length(), nowNanos);
                long before = ThreadCounters.allocatedBytes();
                message.release();
                chargeServerSince(before);
            }
        }

        @Override
        public void accept(byte[] bytes, int offset, int length) {
            long before = ThreadCounters.allocatedBytes();
            inbox.onMessage(bytes, offset, length, nowNanos);
            chargeServerSince(before);
        }

        @Override
        public void send(OutboundMessage message) {
            outbound.add(message);
        }

        @Override
        public boolean isReliable() {
            return true;
        }

        @Override
        public void setReading(boolean isReading) {
            if (!isReading) {
                throw new IllegalStateException("A healthy client stopped reading.");
            }
        }

        @Override
        public void close() {
            throw new IllegalStateException("A healthy client hung up.");
        }

        /** The server's code runs here in the clients' turn. */
        private void chargeServerSince(long allocatedBytes) {
            clientBytes -= ThreadCounters.allocatedBytes() - allocatedBytes;
        }
    }
}
