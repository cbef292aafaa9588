package plaza.loadgen.live;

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
import plaza.engine.transport.Sockets;
import plaza.loadgen.link.Dialer;
import plaza.loadgen.net.NettyDialer;
import plaza.loadgen.swarm.Swarm;
import plaza.loadgen.swarm.Witness;

/** The swarms of a live run, one on each event loop, and the way to ask things of them from outside. */
final class Fleet implements AutoCloseable {
    /** Timers are looked at this often. Finer would cost more in wake-ups than the clients' own work. */
    private static final long TIMER_STEP_MICROS = 1000;

    private record Berth(EventLoop loop, Swarm swarm) {}

    private final EventLoopGroup loops;
    private final List<Berth> berths = new ArrayList<>();
    private final LongSupplier clock = this::nowNanos;
    private final List<Future<?>> timers = new ArrayList<>();
    private volatile long originNanos = System.nanoTime();

    Fleet(LivePlan plan, List<ServerWatch> servers, Witness witness) {
        int[] ids = plan.clientIds();
        // A server on this machine needs its half of the cores.
        boolean sharesMachine = servers.stream()
                .anyMatch(server -> server.address().getAddress().isLoopbackAddress());
        int cores = Runtime.getRuntime().availableProcessors();
        int count = Math.max(1, Math.min(ids.length, sharesMachine ? cores / 2 : cores));
        loops = Sockets.newLoops(count, "plaza-load");
        for (EventExecutor executor : loops) {
            EventLoop loop = (EventLoop) executor;
            int index = berths.size();
            List<Dialer> dialers = servers.stream()
                    .<Dialer>map(
                            server -> new NettyDialer(server.target(), server.address(), plan.trust(), loop, clock))
                    .toList();
            int[] share = IntStream.range(0, ids.length)
                    .filter(i -> i % count == index)
                    .map(i -> ids[i])
                    .toArray();
            berths.add(new Berth(loop, new Swarm(plan.workload(), share, dialers, plan.token(), witness)));
        }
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

    int size() {
        return berths.size();
    }

    /** Runs something for each swarm, on its own loop, and waits for them all. */
    <T> List<T> each(Function<Swarm, T> task) {
        timers.stream().filter(Future::isDone).forEach(Future::syncUninterruptibly);
        List<Future<T>> results = berths.stream()
                .map(berth -> berth.loop().submit(() -> task.apply(berth.swarm())))
                .toList();
        return results.stream()
                .map(result -> result.syncUninterruptibly().getNow())
                .toList();
    }

    void forEach(Consumer<Swarm> task) {
        each(swarm -> {
            task.accept(swarm);
            return swarm;
        });
    }

    /** The CPU time of each loop's thread. */
    List<Long> cpuNanos() {
        return each(swarm -> ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
