package plaza.loadgen.run.live;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.support.Version;
import plaza.engine.internal.support.text.Names;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.client.GroupReading;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.socket.NettyDialer;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.ServerFigures;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.endpoint.Target;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Share;
import plaza.loadgen.spec.workload.Workload;

/** Conducts one run: starts the clients, takes stock every second, has them leave, and makes the report. */
public final class LiveRun {
    private static final long SECOND_NANOS = 1_000_000_000;
    private static final long GLANCE_NANOS = 50_000_000;
    private static final int SECONDS_BETWEEN_READINGS = 3;
    /** With nobody welcomed or refused by then, beyond what the links' latency explains, there is no server. */
    private static final int UNREACHABLE_AFTER_SECONDS = 4;

    /** A server whose routes answer may only be busy, and is given longer. */
    private static final int UNJOINABLE_AFTER_SECONDS = 10;
    /** Time for a reading of the servers before an agreed start. */
    private static final Duration LAST_LOOK = Duration.ofSeconds(1);

    private final LivePlan plan;
    private final Servers servers;
    private final ClientLoops fleet;
    private final Supervisor supervisor;
    private final RunLog log;
    private long unexpectedUntilNanos;
    private boolean isHopeless;

    private LiveRun(LivePlan plan, Servers servers, ClientLoops fleet, Supervisor supervisor) {
        this.plan = plan;
        this.servers = servers;
        this.fleet = fleet;
        this.supervisor = supervisor;
        log = new RunLog(plan.workload());
    }

    /** Finds what would stop this many clients from running here, before a server is started for them. */
    public static void checkMachine(int clients) {
        GeneratorHealth.requireDescriptors(clients);
    }

    /** Throws {@link InputException} if the run cannot start. Once it has, any trouble is in the report. */
    public static Report run(LivePlan plan, ClientHooks witness, Supervisor supervisor) {
        checkMachine(plan.clientIds().length);
        try (Servers servers = new Servers()) {
            servers.watch(plan);
            servers.watches().forEach(server -> server.schema().ifPresent(witness::check));
            try (ClientLoops fleet = new ClientLoops(plan, servers.watches(), witness)) {
                return new LiveRun(plan, servers, fleet, supervisor).conduct();
            }
        }
    }

    private Report conduct() {
        List<String> warnings = servers.admissionWarnings(plan);
        warnings.forEach(supervisor::onWarning);
        if (plan.placement().startAt() != null) {
            Start.await(plan.placement(), LAST_LOOK, supervisor);
            servers.watches().forEach(ServerMonitor::startAfresh);
        }
        GeneratorHealth strain = new GeneratorHealth(fleet);
        Start.await(plan.placement(), Duration.ZERO, supervisor);
        Start start = Start.now(plan.placement());
        fleet.start();
        // A run that ends during its warm-up has its rates from here.
        strain.markWarm();
        start.warning().ifPresent(supervisor::onWarning);

        boolean wasStopped = !load(strain);
        strain.markEnd();
        long steadyFrames = log.steady().count(Counter.FRAMES);
        windDown();

        Report.Builder report =
                log.report(describe(start), wasStopped, servers.account()).generator(strain.usage(steadyFrames));
        warnings.forEach(report::warning);
        start.warning().ifPresent(report::warning);
        strain.judge(
                log.total(),
                log.steady(),
                1000 / servers.firstReading().path("tick_rate_hz").asDouble(20),
                report);
        if (log.failure().equals(NettyDialer.OUT_OF_PORTS)) {
            report.invalid(
                    InvalidReason.Side.GENERATOR,
                    "The generator ran out of local ports. Add a --source-address, or widen net.ipv4.ip_local_port_range.");
        }
        servers.addTo(report);
        return report.build();
    }

    /** Sees the run to its end, or until nothing can come of it. Says false if the supervisor stopped it first. */
    private boolean load(GeneratorHealth strain) {
        long totalNanos = plan.workload().stages().total().toNanos();
        boolean isWanted = true;
        for (long second = 1; (second - 1) * SECOND_NANOS < totalNanos && isWanted && isWorthGoingOn(); second++) {
            long dueNanos = Math.min(totalNanos, second * SECOND_NANOS);
            isWanted = waitUntil(dueNanos);
            boolean wasWarm = log.isWarm();
            takeStock(Math.min(dueNanos, fleet.nowNanos()));
            if (log.isWarm() && !wasWarm) {
                strain.markWarm();
                servers.markWarm();
            } else if (second % SECONDS_BETWEEN_READINGS == 0 && dueNanos < totalNanos) {
                servers.watches().forEach(ServerMonitor::refresh);
            }
        }
        return isWanted;
    }

    private boolean isWorthGoingOn() {
        return !isHopeless && !servers.isAnyLost();
    }

    /** Says whether the time came before the supervisor asked for a stop. */
    private boolean waitUntil(long dueNanos) {
        while (fleet.nowNanos() < dueNanos && !supervisor.wantsStop()) {
            LockSupport.parkNanos(Math.min(GLANCE_NANOS, dueNanos - fleet.nowNanos()));
        }
        return !supervisor.wantsStop();
    }

    private void takeStock(long untilNanos) {
        passOnNotes(ServerMonitor::takeClosed);
        List<GroupReading> slices = fleet.each(swarm -> swarm.takeReading(fleet.nowNanos()));
        Progress progress = log.add(slices, untilNanos);
        supervisor.onProgress(progress);
        if (log.count(Clients.REQUESTED) == progress.count(ClientState.CLOSED)) {
            unexpectedUntilNanos = untilNanos;
        }
        checkSomebodyHeard(progress, untilNanos);
        for (int target = 0; target < servers.watches().size(); target++) {
            long heardNanos = fleet.ofTarget(target, slices).stream()
                    .mapToLong(GroupReading::heardNanos)
                    .reduce(unexpectedUntilNanos, Math::max);
            servers.checkSilence(servers.watches().get(target), untilNanos - heardNanos, longestJoinNanos());
        }
    }

    /** Throws if there is no sign of a plaza server at all. */
    private void checkSomebodyHeard(Progress progress, long nowNanos) {
        boolean hasRoutes = !servers.firstReading().isMissingNode();
        boolean isUnheardOf =
                log.count(Clients.JOINED) + log.count(Clients.REFUSED) == 0 && log.count(Clients.REQUESTED) > 0;
        long patienceNanos = (hasRoutes ? UNJOINABLE_AFTER_SECONDS : UNREACHABLE_AFTER_SECONDS) * SECOND_NANOS;
        boolean hasWaitedEnough = nowNanos - unexpectedUntilNanos >= patienceNanos + longestJoinNanos();
        boolean hasGivenUp =
                !log.failure().isEmpty() && progress.count(ClientState.CLOSED) == log.count(Clients.REQUESTED);
        isHopeless = isUnheardOf ? hasWaitedEnough || hasGivenUp : hasGivenUp && log.brokenSessions() > 0;
        if (isUnheardOf && !hasRoutes && (isHopeless || progress.elapsed().equals(progress.planned()))) {
            throw ServerMonitor.unreachable(
                    plan.targets().get(0), log.failure().isEmpty() ? "it does not answer" : log.failure());
        }
    }

    private long longestJoinNanos() {
        Workload workload = plan.workload();
        return 8
                * workload.cohorts().stream()
                        .mapToLong(cohort -> workload.link()
                                .followedBy(cohort.link())
                                .latency()
                                .toNanos())
                        .max()
                        .orElseThrow();
    }

    /** Has the clients leave, and learns what the servers noted of their sessions. */
    private void windDown() {
        servers.markEnd();
        passOnNotes(ServerMonitor::takeClosed);
        passOnNotes(servers::stalledAtEnd);
        fleet.forEach(swarm -> swarm.leave(fleet::nowNanos));
        while (fleet.each(ClientGroup::haveAllLeft).contains(false)) {
            LockSupport.parkNanos(GLANCE_NANOS / 5);
        }
        servers.markLast();
        passOnNotes(servers::lastNotes);
        log.addAftermath(fleet.each(swarm -> swarm.finish(fleet.nowNanos())));
    }

    private void passOnNotes(Function<ServerMonitor, List<SessionNote>> notesOf) {
        for (int target = 0; target < servers.watches().size(); target++) {
            List<SessionNote> notes = notesOf.apply(servers.watches().get(target));
            if (!notes.isEmpty()) {
                fleet.eachOf(target, swarm -> {
                    swarm.takeNotes(notes, fleet.nowNanos());
                    return swarm;
                });
            }
        }
    }

    private Run describe(Start start) {
        Share share = plan.placement().share();
        Workload workload = plan.workload();
        ServerSpec server = plan.ownServer() == null ? ServerSpec.defaults() : plan.ownServer();
        Map<String, String> description = new LinkedHashMap<>(server.description(servers.firstReading()));
        description.put(
                "transport",
                plan.targets().stream()
                        .map(target -> Names.of(target.transport()))
                        .distinct()
                        .collect(Collectors.joining(" ")));
        description.putAll(workload.description());
        String targets = plan.targets().stream().map(Target::toString).collect(Collectors.joining(" "));
        return new Run(
                Version.current(),
                workload.seed(),
                targets,
                Run.Mode.LIVE,
                start.at(),
                log.schedule(),
                description,
                workload.plan(),
                ServerFigures.optionsOf(servers.firstReading()),
                Machine.current(),
                share == null ? null : start.shard(share, plan));
    }
}
