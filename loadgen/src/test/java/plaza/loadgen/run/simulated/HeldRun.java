package plaza.loadgen.run.simulated;

import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import plaza.engine.internal.Engine;
import plaza.engine.internal.EngineEnvironment;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.http.StatsJson;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.bot.Bots;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.ServerAccount;
import plaza.loadgen.run.ServerFigures;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.Workload;

/** A run on a virtual clock in which, as in a live one, ticks take time and either side can be stopped. */
public final class HeldRun {
    private static final long SECOND_NANOS = 1_000_000_000;
    private static final long STOP_AT_NANOS = 5 * SECOND_NANOS;

    private final ServerSpec server;
    private final Workload workload;
    private final List<Dialer.Socket> sockets = new ArrayList<>();
    private LongUnaryOperator tickNanosAt = dueNanos -> 0;
    private long serverStopNanos;
    private long generatorStopNanos;

    private long nowNanos;
    private long stopwatchNanos;
    private long tickEndNanos;

    public HeldRun(ServerSpec server, Workload workload) {
        this.server = server;
        this.workload = workload;
    }

    public HeldRun withEveryTickTaking(Duration time) {
        tickNanosAt = dueNanos -> time.toNanos();
        return this;
    }

    public HeldRun withOneTickTaking(Duration time) {
        tickNanosAt = dueNanos -> dueNanos == STOP_AT_NANOS ? time.toNanos() : 0;
        return this;
    }

    public HeldRun withServerStoppedFor(Duration time) {
        serverStopNanos = time.toNanos();
        return this;
    }

    public HeldRun withGeneratorStoppedFor(Duration time) {
        generatorStopNanos = time.toNanos();
        return this;
    }

    public Report run() {
        EngineEnvironment environment = new EngineEnvironment(
                () -> stopwatchNanos, new SplittableRandom(1), warning -> {}, () -> stopwatchNanos = tickEndNanos, "");
        try (Engine engine =
                new Engine(Worlds.create(server), Worlds.settingsOf(server), server.options(), environment)) {
            VirtualNetwork network =
                    new VirtualNetwork(Transport.TCP, engine::accept, () -> nowNanos, new SplittableRandom(2));
            int[] clients = IntStream.range(0, workload.stages().clients()).toArray();
            ClientGroup group = new ClientGroup(
                    workload, clients, keepingSockets(network), "", ClientHooks.NONE, new Bots(workload));
            RunLog log = new RunLog(workload);
            ServerStats first = stats(engine);
            while (nowNanos < workload.stages().total().toNanos()) {
                advanceTo(nowNanos + SECOND_NANOS, engine, group, network);
                log.add(List.of(group.takeReading(nowNanos)), nowNanos);
            }
            group.leave(() -> nowNanos);
            log.addAftermath(List.of(group.finish(nowNanos)));
            ServerStats last = stats(engine);
            ServerStats figures = ServerFigures.over(first, first, last, last);
            return log.report(describe(log), false, ServerAccount.of(List.of(figures)))
                    .server(figures)
                    .build();
        }
    }

    private void advanceTo(long untilNanos, Engine engine, ClientGroup group, VirtualNetwork network) {
        while (true) {
            long tickNanos = after(serverStopNanos, Math.max(engine.nextTickNanos(), tickEndNanos));
            long pollNanos = after(generatorStopNanos, group.nextDueNanos());
            if (Math.min(tickNanos, pollNanos) > untilNanos) {
                nowNanos = untilNanos;
                return;
            }
            nowNanos = Math.max(nowNanos, Math.min(tickNanos, pollNanos));
            if (generatorStopNanos > 0) {
                boolean isAwake = after(generatorStopNanos, nowNanos) == nowNanos;
                sockets.forEach(socket -> socket.setReading(isAwake));
            }
            if (tickNanos <= nowNanos) {
                stopwatchNanos = nowNanos;
                tickEndNanos = nowNanos + tickNanosAt.applyAsLong(engine.nextTickNanos());
                engine.tick(nowNanos);
            } else {
                group.poll(() -> nowNanos);
            }
            // Ticks that catch up follow each other faster than a socket is written.
            if (Math.max(engine.nextTickNanos(), tickEndNanos) > nowNanos || tickNanos > nowNanos) {
                network.settle();
            }
        }
    }

    /** When something that is due at {@code dueNanos} happens, in a process that is stopped for {@code stopNanos}. */
    private static long after(long stopNanos, long dueNanos) {
        return dueNanos < STOP_AT_NANOS ? dueNanos : Math.max(dueNanos, STOP_AT_NANOS + stopNanos);
    }

    private Dialer keepingSockets(Dialer network) {
        return new Dialer() {
            @Override
            public Transport transport() {
                return network.transport();
            }

            @Override
            public Socket dial(int client, Request request, Events events) {
                Socket socket = network.dial(client, request, events);
                sockets.add(socket);
                return socket;
            }
        };
    }

    private Run describe(RunLog log) {
        return new Run(
                "test",
                workload.seed(),
                "tcp://held/",
                Run.Mode.LIVE,
                Instant.EPOCH,
                log.schedule(),
                workload.description(),
                workload.plan(),
                server.options().asText(),
                Machine.current(),
                null);
    }

    private static ServerStats stats(Engine engine) {
        return ServerStats.of(
                "tcp://held/", StatsJson.of(engine.snapshot(Long.MAX_VALUE), engine.catalog(), engine.options()));
    }
}
