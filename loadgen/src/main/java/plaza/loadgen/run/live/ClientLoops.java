package plaza.loadgen.run.live;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import plaza.engine.internal.transport.Sockets;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.client.socket.NettyDialer;
import plaza.loadgen.spec.workload.ClientAssignment;

/** The swarms of a live run, one for each server on each event loop, and the way to ask things of them from outside. */
final class ClientLoops implements AutoCloseable {
    /** Timers are looked at this often. Finer would cost more in wake-ups than the clients' own work. */
    private static final long TIMER_STEP_MICROS = 1000;

    private record Berth(EventLoop loop, int target, ClientGroup swarm) {}

    private final EventLoopGroup loops;
    private final int targets;
    private final List<Berth> berths = new ArrayList<>();
    private final LongSupplier clock = this::nowNanos;
    private final List<Future<?>> timers = new ArrayList<>();
    private volatile long originNanos = System.nanoTime();

    ClientLoops(LivePlan plan, List<ServerMonitor> servers, ClientHooks witness) {
        int[] ids = plan.clientIds();
        // A server on this machine needs its half of the cores.
        boolean sharesMachine = servers.stream()
                .anyMatch(server -> server.address().getAddress().isLoopbackAddress());
        int cores = Runtime.getRuntime().availableProcessors();
        int count = Math.max(1, Math.min(ids.length, sharesMachine ? cores / 2 : cores));
        targets = servers.size();
        ClientAssignment deal = plan.deal();
        loops = Sockets.newLoops(count, "plaza-load");
        for (EventExecutor executor : loops) {
            EventLoop loop = (EventLoop) executor;
            int[] hand = ClientAssignment.everyNth(ids, size(), count);
            for (int target = 0; target < targets; target++) {
                ServerMonitor server = servers.get(target);
                Dialer dialer =
                        new NettyDialer(server.target(), server.address(), server.sources(), plan.trust(), loop, clock);
                ClientGroup swarm =
                        new ClientGroup(plan.workload(), boundFor(target, hand, deal), dialer, plan.token(), witness);
                berths.add(new Berth(loop, target, swarm));
            }
        }
    }

    private static int[] boundFor(int target, int[] clients, ClientAssignment deal) {
        return IntStream.of(clients)
                .filter(id -> deal.targetOf(id) == target)
                .sorted()
                .toArray();
    }

    /** Starts the run's clock, and the clients. */
    void start() {
        each(swarm -> swarm);
        originNanos = System.nanoTime();
        for (Berth berth : berths) {
            timers.add(berth.loop()
                    .scheduleWithFixedDelay(
                            () -> berth.swarm().poll(clock), 0, TIMER_STEP_MICROS, TimeUnit.MICROSECONDS));
        }
    }

    long nowNanos() {
        return System.nanoTime() - originNanos;
    }

    /** How many event loops there are. */
    int size() {
        return berths.size() / targets;
    }

    /** Runs something for each swarm, on its own loop, and waits for them all. */
    <T> List<T> each(Function<ClientGroup, T> task) {
        return on(berths, task);
    }

    /** The same, for the swarms of the server at this place in the plan. Each knows it as its only server. */
    <T> List<T> eachOf(int target, Function<ClientGroup, T> task) {
        return on(berths.stream().filter(berth -> berth.target() == target).toList(), task);
    }

    /** Picks one server's results from those that {@link #each} gave. */
    <T> List<T> ofTarget(int target, List<T> results) {
        return IntStream.range(0, berths.size())
                .filter(i -> berths.get(i).target() == target)
                .mapToObj(results::get)
                .toList();
    }

    private <T> List<T> on(List<Berth> some, Function<ClientGroup, T> task) {
        timers.stream().filter(Future::isDone).forEach(Future::syncUninterruptibly);
        List<Future<T>> results = some.stream()
                .map(berth -> berth.loop().submit(() -> task.apply(berth.swarm())))
                .toList();
        return results.stream()
                .map(result -> result.syncUninterruptibly().getNow())
                .toList();
    }

    void forEach(Consumer<ClientGroup> task) {
        each(swarm -> {
            task.accept(swarm);
            return swarm;
        });
    }

    /** The CPU time of each loop's thread. */
    List<Long> cpuNanos() {
        return eachOf(0, swarm -> ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
