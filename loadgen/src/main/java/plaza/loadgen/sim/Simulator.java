package plaza.loadgen.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.World;
import plaza.engine.core.Engine;
import plaza.engine.core.Surroundings;
import plaza.engine.text.InputException;
import plaza.loadgen.plan.Transport;
import plaza.loadgen.plan.Workload;
import plaza.loadgen.server.Patience;
import plaza.loadgen.server.ServerSpec;
import plaza.loadgen.server.WorldLog;
import plaza.loadgen.server.WorldThread;
import plaza.loadgen.server.Worlds;
import plaza.loadgen.swarm.Swarm;
import plaza.loadgen.swarm.Witness;

/** An engine and a swarm, and the virtual time that they share. */
public final class Simulator implements AutoCloseable {
    private final Engine engine;
    private final VirtualNetwork network;
    private final Swarm swarm;
    private final LongSupplier clock = this::nowNanos;
    private final List<String> warnings = new ArrayList<>();
    /** Only a user's world needs one. */
    private final @Nullable WorldThread thread;

    private long nowNanos;

    public Simulator(World world, ServerSpec server, Workload workload, Transport transport, Witness witness) {
        SplittableRandom secrets = new SplittableRandom(server.seed());
        Surroundings surroundings = new Surroundings(System::nanoTime, secrets.split(), this::warn, () -> {}, "");
        thread = Worlds.isUsersClass(server) ? new WorldThread(Patience.limit(), WorldLog::warn) : null;
        engine = start(() -> new Engine(world, Worlds.settingsOf(server), server.options(), surroundings), thread);
        try {
            workload.check(engine.catalog().schema());
            witness.check(engine.catalog().schema());
        } catch (InputException mistake) {
            close();
            throw mistake;
        }
        network = new VirtualNetwork(transport, engine::accept, clock, secrets.split());
        swarm = new Swarm(
                workload, IntStream.range(0, workload.stages().clients()).toArray(), network, "", witness);
    }

    public Engine engine() {
        return engine;
    }

    public Swarm swarm() {
        return swarm;
    }

    public long nowNanos() {
        return nowNanos;
    }

    /** Runs everything that is due up to and at this time. At one instant, the tick goes before the clients. */
    public void advanceTo(long untilNanos) {
        nowNanos = thread == null ? runUntil(untilNanos) : thread.call(() -> runUntil(untilNanos));
    }

    private long runUntil(long untilNanos) {
        network.settle();
        for (long next = nextDueNanos(); next <= untilNanos; next = nextDueNanos()) {
            nowNanos = Math.max(nowNanos, next);
            if (engine.nextTickNanos() <= nowNanos) {
                if (thread != null) {
                    thread.onProgress();
                }
                engine.tick(nowNanos);
            } else {
                swarm.poll(clock);
            }
            network.settle();
        }
        return untilNanos;
    }

    /** The engine's warnings since the last call. */
    public synchronized List<String> takeWarnings() {
        List<String> taken = List.copyOf(warnings);
        warnings.clear();
        return taken;
    }

    @Override
    public void close() {
        engine.close();
        if (thread != null) {
            thread.close();
        }
    }

    private static Engine start(Supplier<Engine> starting, @Nullable WorldThread thread) {
        if (thread == null) {
            return starting.get();
        }
        try {
            return thread.call(starting);
        } catch (RuntimeException | Error failure) {
            thread.close();
            throw failure;
        }
    }

    private synchronized void warn(String warning) {
        WorldLog.split(warning, warnings::add);
    }

    private long nextDueNanos() {
        return Math.min(engine.nextTickNanos(), swarm.nextDueNanos());
    }
}
