package plaza.loadgen.run.live;

import static java.util.Objects.requireNonNull;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import okhttp3.Dns;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.text.InputException;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.ClientHandle;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.run.Conductor;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.RunMonitor;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** A run with no schedule, whose clients come and go as told. One thread at a time steers it. */
public final class SteeredRun implements AutoCloseable {
    private static final long JOIN_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long JOIN_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final LivePlan plan;
    /** Empty unless the server is plaza's. */
    private final List<StatsPoller> pollers;

    private final ClientLoops loops;
    private final RunLog log;
    private final Conductor conductor;
    /** Passes the server's notes on while the user is idle, so that a wedged client learns that it was closed. */
    private final ScheduledExecutorService noteTimer =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("plaza-notes", true));

    private final SortedMap<Integer, String> cohortById = new TreeMap<>();
    private final Set<String> addedCohorts = new LinkedHashSet<>();
    private int nextId;
    private long resetNanos;
    private String failure = "";

    /** Starts with no clients. Throws {@link InputException} if the server cannot be reached. */
    @SuppressWarnings("FutureReturnValueIgnored") // The timer is ended by its executor.
    public SteeredRun(Target target, String token, Workload workload, List<String> logins, Trust trust) {
        // The stages are never run, but a workload checks that it has a login for each of their clients.
        Workload everyCohort =
                workload.withStages(Stages.of(1, null, Workload.USUAL_DURATION)).withLogins(logins);
        plan = new LivePlan(everyCohort, List.of(target), token, trust, null);
        pollers = workload.protocol().isPlaza() ? List.of(new StatsPoller(target, plan, Dns.SYSTEM)) : List.of();
        HostAddresses addresses = pollers.isEmpty()
                ? HostAddresses.of(target, List.of(), Dns.SYSTEM)
                : pollers.get(0).addresses();
        loops = new ClientLoops(plan, new int[0], List.of(addresses), ClientHooks.NONE, SocketChoice.withoutIoUring());
        log = new RunLog(everyCohort);
        RunMonitor failures = new RunMonitor() {
            @Override
            public void onProgress(Progress progress, List<GroupReading> readings) {
                failure = readings.get(0).failure();
            }
        };
        conductor = new Conductor(
                log,
                loops,
                pollers.stream()
                        .map(poller -> new LiveServerMonitor(poller, false))
                        .toList(),
                List.of(failures),
                Supervisor.NONE);
        loops.start();
        noteTimer.scheduleWithFixedDelay(this::deliverNotes, 1, 1, TimeUnit.SECONDS);
    }

    public Target target() {
        return plan.targets().get(0);
    }

    /** The cohort of each client that has been added and not removed, by id. */
    public SortedMap<Integer, String> clients() {
        return Collections.unmodifiableSortedMap(cohortById);
    }

    /**
     * Adds clients to one of the workload's cohorts, or else to all by their shares, and gives their ids once they have
     * their views or {@code wantsStop}. Those that do not join in time are removed again, with an {@link InputException}.
     */
    public List<Integer> add(int count, @Nullable Cohort cohort, BooleanSupplier wantsStop) {
        if (count < 1 || count > Stages.MAX_CLIENTS - nextId) {
            throw new InputException(
                    "Cannot add " + count + " clients. Give 1 to " + (Stages.MAX_CLIENTS - nextId) + ".");
        }
        List<String> logins = plan.workload().logins();
        if (!logins.isEmpty() && count > logins.size() - nextId) {
            throw new InputException(
                    "Each new client takes the next login of --tokens, which has %s left. Add fewer clients."
                            .formatted(logins.size() - nextId));
        }
        LiveRun.checkMachine(count);
        List<Cohort> cohorts = plan.workload().cohorts();
        int[] cohortOf = plan.workload()
                .withStages(Stages.of(nextId + count, null, Workload.USUAL_DURATION))
                .assignCohorts();
        if (cohort != null) {
            Arrays.fill(cohortOf, cohorts.indexOf(cohort));
        }
        List<Integer> ids = IntStream.range(nextId, nextId + count).boxed().toList();
        List<Cohort> joining =
                ids.stream().map(id -> cohorts.get(cohortOf[id])).distinct().toList();
        plan.workload().protocol().check(joining);
        // A command that the catalog lacks would spoil the whole group once a client had met it.
        schemaNow()
                .ifPresent(plan.workload()
                        .withCohorts(
                                joining.stream().map(each -> each.withWeight(1)).toList())::check);
        nextId += count;
        ids.forEach(id -> cohortById.put(id, cohorts.get(cohortOf[id]).name()));
        joining.forEach(each -> addedCohorts.add(each.name()));
        long lastJoinNanos = onLoop(group -> {
            long joinNanos = loops.nowNanos();
            for (int id : ids) {
                joinNanos += JOIN_GAP_NANOS;
                group.add(id, cohortOf[id], joinNanos);
            }
            return joinNanos;
        });
        Set<Integer> late = await(
                ids,
                handle -> hasView(handle, cohorts.get(cohortOf[handle.id()])),
                () -> wantsStop.getAsBoolean() || loops.nowNanos() > lastJoinNanos + JOIN_TIMEOUT_NANOS);
        if (!late.isEmpty() && !wantsStop.getAsBoolean()) {
            measure();
            String why = failure.isEmpty() ? "" : " (" + failure + ")";
            remove(late);
            throw new InputException(
                    "%s of %s clients did not join%s, and were removed. Check the server, or add fewer."
                            .formatted(late.size(), count, why));
        }
        loops.botMonitor().requireNoFault();
        return ids;
    }

    /** Has these clients leave, and waits until they have. */
    public void remove(Collection<Integer> ids) {
        direct(ids, ClientHandle::dismiss);
        await(ids, handle -> handle.state() == ClientState.CLOSED, () -> false);
        Set<Integer> gone = Set.copyOf(ids);
        onLoop(group -> {
            group.remove(gone);
            return group;
        });
        cohortById.keySet().removeAll(gone);
    }

    /** Does something to each of these clients, on their thread. */
    public void direct(Collection<Integer> ids, Consumer<ClientHandle> action) {
        ask(ids, handle -> {
            action.accept(handle);
            return handle.id();
        });
    }

    /** Reads something from each of these clients, on their thread and in the order of their ids. */
    public <T> List<T> ask(Collection<Integer> ids, Function<ClientHandle, T> question) {
        Set<Integer> asked = Set.copyOf(ids);
        return onLoop(group -> {
            List<T> answers = new ArrayList<>();
            group.forEachClient(
                    handle -> {
                        if (asked.contains(handle.id())) {
                            answers.add(question.apply(handle));
                        }
                    },
                    loops.nowNanos());
            return answers;
        });
    }

    /** The figures since the last call, and each cohort's since the last {@link #reset}. */
    public Progress measure() {
        return measure(Duration.ofNanos(loops.nowNanos() - resetNanos), Duration.ZERO);
    }

    /** Tells the supervisor of every second, for the duration if there is one, or until it wants a stop. */
    public void watch(@Nullable Duration duration, Supervisor supervisor) {
        long totalNanos = duration == null ? Long.MAX_VALUE : duration.toNanos();
        measure();
        long startNanos = loops.nowNanos();
        for (long dueNanos = 0; dueNanos < totalNanos && !supervisor.wantsStop(); ) {
            dueNanos = Math.min(totalNanos, dueNanos + TimeUnit.SECONDS.toNanos(1));
            loops.advanceTo(startNanos + dueNanos, supervisor::wantsStop);
            supervisor.onProgress(measure(Duration.ofNanos(dueNanos), duration == null ? Duration.ZERO : duration));
        }
    }

    /** Forgets what has been measured, but not who has joined. */
    public void reset() {
        measure();
        resetNanos = loops.nowNanos();
        log.resetCohorts();
    }

    @Override
    public void close() {
        try {
            if (!loops.botMonitor().isStuck()) {
                remove(List.copyOf(cohortById.keySet()));
            }
        } finally {
            noteTimer.shutdown();
            pollers.forEach(StatsPoller::close);
            loops.close();
        }
    }

    private Progress measure(Duration elapsed, Duration planned) {
        loops.botMonitor().requireNoFault();
        Progress all = conductor.measure(loops.nowNanos());
        Map<String, Figures> cohorts = new LinkedHashMap<>();
        addedCohorts.forEach(
                name -> cohorts.put(name, requireNonNull(all.cohorts().get(name))));
        return new Progress(elapsed, planned, all.sinceLast(), all.states(), all.paused(), all.latest(), cohorts);
    }

    private static boolean hasView(ClientHandle client, Cohort cohort) {
        return client.state() == ClientState.OPEN
                && (client.isInSync() || client.isPaused() || cohort.has(FaultSchedule.Kind.WEDGE));
    }

    /** Gives those for which the condition was never seen to hold. */
    private Set<Integer> await(Collection<Integer> ids, Predicate<ClientHandle> condition, BooleanSupplier givesUp) {
        Set<Integer> awaited = new HashSet<>(ids);
        while (!awaited.isEmpty() && !givesUp.getAsBoolean()) {
            loops.step();
            direct(awaited, handle -> {
                if (condition.test(handle)) {
                    awaited.remove(handle.id());
                }
            });
        }
        return awaited;
    }

    /** The server may have been restarted with another world. Throws {@link InputException} if it cannot be reached. */
    private Optional<Schema> schemaNow() {
        if (pollers.isEmpty()) {
            return Optional.empty();
        }
        try (StatsPoller fresh = new StatsPoller(target(), plan, Dns.SYSTEM)) {
            return fresh.schema();
        }
    }

    private void deliverNotes() {
        loops.passOnServersHeard(pollers);
        conductor.deliverNotes();
        pollers.forEach(StatsPoller::refresh);
    }

    /** A run that starts with no clients has one loop, with one group. */
    private <T> T onLoop(Function<ClientGroup, T> task) {
        return loops.ask(task).get(0);
    }
}
