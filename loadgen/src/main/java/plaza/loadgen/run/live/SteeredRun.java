package plaza.loadgen.run.live;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import plaza.engine.client.Client;
import plaza.engine.internal.transport.Sockets;
import plaza.engine.text.InputException;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.ClientHandle;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.client.socket.NettyDialer;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.run.Progress;
import plaza.loadgen.spec.endpoint.Target;
import plaza.loadgen.spec.endpoint.Trust;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** A run with no schedule, whose clients of the built-in cohorts come and go as told. One thread at a time steers it. */
public final class SteeredRun implements AutoCloseable {
    private static final long JOIN_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long JOIN_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long GLANCE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final Target target;
    private final String token;
    private final Trust trust;
    private final ServerMonitor server;
    private final EventLoopGroup loops;
    private final EventLoop loop;
    private final ClientGroup swarm;
    private final List<Future<?>> timers;
    private final long originNanos = System.nanoTime();

    private final SortedMap<Integer, String> cohortById = new TreeMap<>();
    private final Map<String, Tally> cohorts = new LinkedHashMap<>();
    private int nextId;
    private long resetNanos;
    private long stockNanos;
    private String failure = "";

    /** Starts with no clients. Throws {@link InputException} if the server cannot be reached. */
    public SteeredRun(Target target, String token, Trust trust) {
        this.target = target;
        this.token = token;
        this.trust = trust;
        server = lookOver(Workload.defaults());
        loops = Sockets.newLoops(1, "plaza-load");
        loop = loops.next();
        Workload everyCohort = Workload.defaults()
                .withCohorts(Cohort.BUILT_IN.stream()
                        .map(name -> Cohort.builtIn(name, 1))
                        .toList());
        NettyDialer dialer = new NettyDialer(target, server.address(), trust, loop, this::nowNanos);
        swarm = new ClientGroup(everyCohort, new int[0], dialer, token, ClientHooks.NONE);
        timers = List.of(
                loop.scheduleWithFixedDelay(() -> swarm.poll(this::nowNanos), 0, 1, TimeUnit.MILLISECONDS),
                loop.scheduleWithFixedDelay(this::passOnNotes, 1, 1, TimeUnit.SECONDS));
    }

    /** The cohort of each client that has been added and not removed, by id. */
    public SortedMap<Integer, String> clients() {
        return Collections.unmodifiableSortedMap(cohortById);
    }

    /**
     * Adds clients, and gives their ids once they have their views or {@code wantsStop}. Those that do not join in time
     * are removed again, with an {@link InputException}.
     */
    public List<Integer> add(int count, Cohort cohort, BooleanSupplier wantsStop) {
        if (count < 1 || count > Stages.MAX_CLIENTS) {
            throw new InputException("Cannot add " + count + " clients. Give 1 to " + Stages.MAX_CLIENTS + ".");
        }
        LiveRun.checkMachine(count);
        // A command that the catalog lacks would spoil the whole swarm once a client had met it.
        lookOver(Workload.defaults().withCohorts(List.of(cohort))).close();
        List<Integer> ids = IntStream.range(nextId, nextId + count).boxed().toList();
        nextId += count;
        ids.forEach(id -> cohortById.put(id, cohort.name()));
        cohorts.computeIfAbsent(cohort.name(), name -> new Tally());
        long lastJoinNanos = onLoop(() -> {
            long joinNanos = nowNanos();
            for (int id : ids) {
                joinNanos += JOIN_GAP_NANOS;
                swarm.add(id, Cohort.BUILT_IN.indexOf(cohort.name()), joinNanos);
            }
            return joinNanos;
        });
        Set<Integer> late = await(
                ids,
                client -> client.state() == Client.State.OPEN
                        && (client.isInSync() || client.isPaused() || cohort.has(FaultSchedule.Kind.WEDGE)),
                () -> wantsStop.getAsBoolean() || nowNanos() > lastJoinNanos + JOIN_PATIENCE_NANOS);
        if (!late.isEmpty() && !wantsStop.getAsBoolean()) {
            takeStock();
            String why = failure.isEmpty() ? "" : " (" + failure + ")";
            remove(late);
            throw new InputException(
                    "%s of %s clients did not join%s, and were removed. Check the server, or add fewer."
                            .formatted(late.size(), count, why));
        }
        return ids;
    }

    /** Has these clients leave, and waits until they have. */
    public void remove(Collection<Integer> ids) {
        direct(ids, ClientHandle::dismiss);
        await(ids, client -> client.state() == Client.State.CLOSED, () -> false);
        Set<Integer> gone = Set.copyOf(ids);
        onLoop(Executors.callable(() -> swarm.remove(gone)));
        cohortById.keySet().removeAll(gone);
    }

    /** Does something to each of these clients, on their thread. */
    public void direct(Collection<Integer> ids, Consumer<ClientHandle> action) {
        ask(ids, puppet -> {
            action.accept(puppet);
            return puppet.id();
        });
    }

    /** Reads something from each of these clients, on their thread and in the order of their ids. */
    public <T> List<T> ask(Collection<Integer> ids, Function<ClientHandle, T> question) {
        Set<Integer> asked = Set.copyOf(ids);
        return onLoop(() -> {
            List<T> answers = new ArrayList<>();
            swarm.forEachClient(
                    puppet -> {
                        if (asked.contains(puppet.id())) {
                            answers.add(question.apply(puppet));
                        }
                    },
                    nowNanos());
            return answers;
        });
    }

    /** The figures since the last call, and each cohort's since the last {@link #reset}. */
    public Progress takeStock() {
        GroupReading slice = onLoop(() -> swarm.takeReading(nowNanos()));
        long untilNanos = nowNanos();
        Duration sinceLast = Duration.ofNanos(untilNanos - stockNanos);
        stockNanos = untilNanos;
        failure = slice.failure();
        cohorts.forEach((name, tally) -> tally.add(slice.cohorts().get(Cohort.BUILT_IN.indexOf(name))));
        return new Progress(
                Duration.ofNanos(untilNanos - resetNanos),
                Duration.ZERO,
                sinceLast,
                slice.states(),
                slice.paused(),
                Tally.sumOf(slice.cohorts()),
                cohorts);
    }

    /** Forgets what has been measured, but not who has joined. */
    public void reset() {
        takeStock();
        resetNanos = stockNanos;
        for (Tally tally : cohorts.values()) {
            long joined = tally.count(Clients.JOINED);
            tally.reset();
            tally.add(Clients.JOINED, joined);
        }
    }

    @Override
    public void close() {
        try {
            remove(List.copyOf(cohortById.keySet()));
        } finally {
            server.close();
            loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }

    /** Gives those for which the condition was never seen to hold. */
    private Set<Integer> await(Collection<Integer> ids, Predicate<Client> condition, BooleanSupplier givesUp) {
        Set<Integer> awaited = new HashSet<>(ids);
        while (!awaited.isEmpty() && !givesUp.getAsBoolean()) {
            LockSupport.parkNanos(GLANCE_NANOS);
            direct(awaited, puppet -> {
                if (condition.test(puppet.client())) {
                    awaited.remove(puppet.id());
                }
            });
        }
        return awaited;
    }

    private ServerMonitor lookOver(Workload workload) {
        return new ServerMonitor(target, new LivePlan(workload, List.of(target), token, trust, null));
    }

    private void passOnNotes() {
        swarm.takeNotes(server.takeClosed(), nowNanos());
        server.refresh();
    }

    private <T> T onLoop(Callable<T> task) {
        timers.stream().filter(Future::isDone).forEach(Future::syncUninterruptibly);
        return loop.submit(task).syncUninterruptibly().getNow();
    }

    private long nowNanos() {
        return System.nanoTime() - originNanos;
    }
}
