package plaza.loadgen.run.simulated;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.World;
import plaza.engine.internal.Engine;
import plaza.engine.internal.EngineEnvironment;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.text.InputException;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.LoginWaits;
import plaza.loadgen.run.BotMonitor;
import plaza.loadgen.run.Testbed;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.StartDeadline;
import plaza.loadgen.spec.server.WorldLog;
import plaza.loadgen.spec.server.WorldThread;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.steps.Steps;
import plaza.loadgen.spec.workload.ArrivalSequence;
import plaza.loadgen.spec.workload.Workload;

/** An engine and its clients, and the virtual time that they share. */
public final class Simulator implements Testbed, AutoCloseable {
    private final BotMonitor botMonitor;
    private final Engine engine;
    private final LoginWaits loginWaits;
    private final VirtualNetwork network;
    private final ClientGroup clients;
    private final LongSupplier clock = this::nowNanos;
    private final List<String> warnings = new ArrayList<>();
    /** Only a user's world or bot needs one. */
    private final @Nullable WorldThread thread;

    private long nowNanos;

    public Simulator(World world, ServerSpec server, Workload workload, Transport transport, ClientHooks hooks) {
        SplittableRandom secrets = new SplittableRandom(server.seed());
        loginWaits = hooks.loginWaits();
        EngineEnvironment environment = new EngineEnvironment(
                System::nanoTime,
                secrets.split(),
                this::warn,
                () -> {},
                "",
                new SimulatedLogins(loginWaits, this::engine));
        if (Steps.in(workload)
                .anyMatch(steps -> !steps.beforeConnecting().requests().isEmpty())) {
            throw new InputException(
                    "A simulation has no network, so it cannot take an 'http' step. Use 'plaza loadgen', or a 'login' step with --data.");
        }
        botMonitor = new BotMonitor(workload, /* isClockReal= */ false);
        thread = Worlds.isUsersClass(server) || workload.hasBots()
                ? new WorldThread(StartDeadline.limit(), WorldLog::warn)
                : null;
        engine = start(() -> new Engine(world, Worlds.settingsOf(server), server.options(), environment));
        try {
            workload.check(engine.catalog().schema());
            hooks.check(engine.catalog().schema());
        } catch (InputException mistake) {
            close();
            throw mistake;
        }
        network = new VirtualNetwork(transport, engine::accept, clock, secrets.split());
        int listedClients =
                workload.stages().arrivals() == null ? workload.stages().clients() : 0;
        clients = new ClientGroup(
                workload, IntStream.range(0, listedClients).toArray(), network, "", hooks, botMonitor.bots());
        clients.expect(new ArrivalSequence(workload));
    }

    public Engine engine() {
        return engine;
    }

    public ClientGroup clients() {
        return clients;
    }

    @Override
    public BotMonitor botMonitor() {
        return botMonitor;
    }

    @Override
    public long nowNanos() {
        return nowNanos;
    }

    /** Runs everything that is due up to and at this time. At one instant, the tick goes before the clients. */
    public void advanceTo(long untilNanos) {
        nowNanos = thread == null
                ? runUntil(untilNanos)
                : thread.call(() -> runUntil(untilNanos), botMonitor::requireNotStuck);
    }

    @Override
    public void advanceTo(long untilNanos, BooleanSupplier wantsStop) {
        advanceTo(untilNanos);
    }

    @Override
    public void step() {
        advanceTo(engine.nextTickNanos());
    }

    @Override
    public <T> List<T> ask(Function<ClientGroup, T> question) {
        return List.of(question.apply(clients));
    }

    @Override
    public void deliver(int server, List<SessionNote> notes) {
        clients.takeNotes(notes, nowNanos);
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
                clients.poll(clock);
            }
            network.settle();
        }
        return untilNanos;
    }

    /** Whether the same command would give the same run again. */
    boolean isRepeatable() {
        return engine.isRepeatable() || loginWaits.isFromCapture();
    }

    /** The engine's warnings since the last call. */
    public synchronized List<String> takeWarnings() {
        List<String> taken = List.copyOf(warnings);
        warnings.clear();
        return taken;
    }

    @Override
    public void close() {
        botMonitor.close();
        engine.close();
        if (thread != null) {
            thread.close();
        }
    }

    private Engine start(Supplier<Engine> starting) {
        if (thread == null) {
            return starting.get();
        }
        try {
            return thread.call(starting);
        } catch (RuntimeException | Error failure) {
            thread.close();
            botMonitor.close();
            throw failure;
        }
    }

    private synchronized void warn(String warning) {
        WorldLog.split(warning, warnings::add);
    }

    private long nextDueNanos() {
        return Math.min(engine.nextTickNanos(), clients.nextDueNanos());
    }
}
