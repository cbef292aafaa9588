package plaza.loadgen.live;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import plaza.engine.Version;
import plaza.engine.client.Client;
import plaza.engine.stats.SessionNote;
import plaza.engine.status.StatsJson;
import plaza.engine.text.Names;
import plaza.loadgen.plan.Target;
import plaza.loadgen.plan.Workload;
import plaza.loadgen.report.Clients;
import plaza.loadgen.report.Counter;
import plaza.loadgen.report.Machine;
import plaza.loadgen.report.Report;
import plaza.loadgen.report.Run;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.ServerFigures;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.server.ServerSpec;
import plaza.loadgen.swarm.Slice;
import plaza.loadgen.swarm.Swarm;
import plaza.loadgen.swarm.Witness;

/** Conducts one run: starts the clients, takes stock every second, has them leave, and makes the report. */
public final class LiveRun {
    private static final long SECOND_NANOS = 1_000_000_000;
    private static final long GLANCE_NANOS = 50_000_000;
    private static final int SECONDS_BETWEEN_READINGS = 3;
    /** A server from which neither a client nor its statistics have heard for this long is lost. */
    private static final int LOST_AFTER_SECONDS = 10;
    /** With nobody welcomed or refused by then, beyond what the links' latency explains, there is no server. */
    private static final int UNREACHABLE_AFTER_SECONDS = 4;

    private final LivePlan plan;
    private final List<ServerWatch> servers;
    private final Fleet fleet;
    private final Supervisor supervisor;
    private final RunLog log;
    private final Map<ServerWatch, CompletableFuture<Optional<ObjectNode>>> warmReadings = new HashMap<>();
    private final Map<ServerWatch, String> lost = new LinkedHashMap<>();
    private long unexpectedUntilNanos;

    private LiveRun(LivePlan plan, List<ServerWatch> servers, Fleet fleet, Supervisor supervisor) {
        this.plan = plan;
        this.servers = servers;
        this.fleet = fleet;
        this.supervisor = supervisor;
        log = new RunLog(plan.workload());
    }

    /** Finds what would stop this many clients from running here, before a server is started for them. */
    public static void checkMachine(int clients) {
        Strain.requireDescriptors(clients);
    }

    /** Throws {@link InputException} if the run cannot start. Once it has, any trouble is in the report. */
    public static Report run(LivePlan plan, Witness witness, Supervisor supervisor) {
        checkMachine(plan.clientIds().length);
        List<ServerWatch> servers = new ArrayList<>();
        try {
            plan.targets().forEach(target -> servers.add(new ServerWatch(target, plan)));
            try (Fleet fleet = new Fleet(plan, servers, witness)) {
                return new LiveRun(plan, servers, fleet, supervisor).conduct();
            }
        } finally {
            servers.forEach(ServerWatch::close);
        }
    }

    private Report conduct() {
        Strain strain = new Strain(fleet);
        Instant startedAt = Instant.now();
        fleet.start();
        long totalNanos = plan.workload().stages().total().toNanos();
        boolean wasStopped = false;
        for (long second = 1; (second - 1) * SECOND_NANOS < totalNanos && lost.isEmpty() && !wasStopped; second++) {
            long dueNanos = Math.min(totalNanos, second * SECOND_NANOS);
            wasStopped = !waitUntil(dueNanos);
            boolean wasWarm = log.isWarm();
            takeStock(Math.min(dueNanos, fleet.nowNanos()));
            if (log.isWarm() && !wasWarm) {
                strain.markWarm();
                servers.forEach(server -> warmReadings.put(server, server.read()));
            } else if (second % SECONDS_BETWEEN_READINGS == 0 && dueNanos < totalNanos) {
                servers.forEach(ServerWatch::refresh);
            }
        }
        strain.markEnd();
        long steadyFrames = log.steady().count(Counter.FRAMES);
        Map<ServerWatch, ObjectNode> figures = windDown();

        Report.Builder report = log.report(describe(startedAt), wasStopped).generator(strain.usage(steadyFrames));
        strain.judge(
                log.total(),
                log.steady(),
                1000 / firstReading().path("tick_rate_hz").asDouble(20),
                report);
        servers.forEach(server -> addServer(server, figures.get(server), report));
        return report.build();
    }

    /** Says whether the time came before the supervisor asked for a stop. */
    private boolean waitUntil(long dueNanos) {
        while (fleet.nowNanos() < dueNanos && !supervisor.wantsStop()) {
            LockSupport.parkNanos(Math.min(GLANCE_NANOS, dueNanos - fleet.nowNanos()));
        }
        return !supervisor.wantsStop();
    }

    private void takeStock(long untilNanos) {
        passOnNotes(ServerWatch::takeClosed);
        List<Slice> slices = fleet.each(swarm -> swarm.slice(fleet.nowNanos()));
        Progress progress = log.add(slices, untilNanos);
        supervisor.onProgress(progress);
        if (log.count(Clients.REQUESTED) == progress.count(Client.State.CLOSED)) {
            unexpectedUntilNanos = untilNanos;
        }
        requireSomebodyHeard(progress, untilNanos);
        for (int i = 0; i < servers.size(); i++) {
            int target = i;
            ServerWatch server = servers.get(i);
            long heardNanos = slices.stream()
                    .mapToLong(slice -> slice.heardNanos().get(target))
                    .max()
                    .orElseThrow();
            long silentNanos = Math.min(
                    untilNanos - Math.max(heardNanos, unexpectedUntilNanos),
                    System.nanoTime() - server.answeredNanos());
            if (silentNanos > LOST_AFTER_SECONDS * SECOND_NANOS + longestJoinNanos()) {
                lost.put(server, "nothing came from it for " + LOST_AFTER_SECONDS + " s, and the run was ended");
            }
        }
    }

    private void requireSomebodyHeard(Progress progress, long nowNanos) {
        boolean isUnheardOf = log.count(Clients.JOINED) + log.count(Clients.REFUSED) == 0
                && servers.get(0).first() == null;
        boolean hasWaitedEnough =
                nowNanos - unexpectedUntilNanos >= UNREACHABLE_AFTER_SECONDS * SECOND_NANOS + longestJoinNanos();
        boolean hasGivenUp =
                !log.failure().isEmpty() && progress.count(Client.State.CLOSED) == log.count(Clients.REQUESTED);
        if (isUnheardOf && (hasWaitedEnough || hasGivenUp || progress.elapsed().equals(progress.planned()))) {
            throw ServerWatch.unreachable(
                    servers.get(0).target(), log.failure().isEmpty() ? "it does not answer" : log.failure());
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

    /** Has the clients leave, and gives the figures of each server that tells them. */
    private Map<ServerWatch, ObjectNode> windDown() {
        Map<ServerWatch, Optional<ObjectNode>> atEnd = readAll(GLANCE_NANOS * 10);
        fleet.forEach(swarm -> swarm.leave(fleet::nowNanos));
        while (fleet.each(Swarm::haveAllLeft).contains(false)) {
            LockSupport.parkNanos(GLANCE_NANOS / 5);
        }
        Map<ServerWatch, Optional<ObjectNode>> atLast = readAll(10 * SECOND_NANOS);
        passOnNotes(ServerWatch::takeClosed);
        passOnNotes(server -> requireNonNull(atLast.get(server))
                .map(stats -> StatsJson.readNotes(stats.path("stalled")))
                .orElse(List.of()));
        log.addAftermath(fleet.each(swarm -> swarm.finish(fleet.nowNanos())));

        Map<ServerWatch, ObjectNode> figures = new HashMap<>();
        for (ServerWatch server : servers) {
            ObjectNode first = server.first();
            ObjectNode last = server.latest();
            if (first == null || last == null) {
                continue;
            }
            if (server.hasRestarted()) {
                lost.put(server, "it was started again during the run");
                continue;
            }
            if (requireNonNull(atLast.get(server)).isEmpty()) {
                lost.putIfAbsent(server, "it no longer answered at the end (" + server.trouble() + ")");
            }
            ObjectNode warm = warmReadings
                    .getOrDefault(server, CompletableFuture.completedFuture(Optional.empty()))
                    .getNow(Optional.empty())
                    .orElse(first);
            figures.put(
                    server,
                    ServerFigures.over(
                            first, warm, requireNonNull(atEnd.get(server)).orElse(last), last));
        }
        return figures;
    }

    private Map<ServerWatch, Optional<ObjectNode>> readAll(long patienceNanos) {
        Map<ServerWatch, CompletableFuture<Optional<ObjectNode>>> readings = new HashMap<>();
        servers.forEach(server -> readings.put(
                server,
                server.read()
                        .completeOnTimeout(
                                Optional.empty(), lost.containsKey(server) ? 0 : patienceNanos, TimeUnit.NANOSECONDS)));
        return readings.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().join()));
    }

    private void passOnNotes(Function<ServerWatch, List<SessionNote>> notesOf) {
        for (int i = 0; i < servers.size(); i++) {
            int target = i;
            List<SessionNote> notes = notesOf.apply(servers.get(i));
            if (!notes.isEmpty()) {
                fleet.forEach(swarm -> swarm.takeNotes(target, notes, fleet.nowNanos()));
            }
        }
    }

    private void addServer(ServerWatch server, @Nullable ObjectNode figures, Report.Builder report) {
        if (lost.containsKey(server)) {
            report.invalid("The server at " + server.target() + " was lost: " + lost.get(server) + ".");
        }
        if (figures != null) {
            report.server(server.target().toString(), figures);
            ServerFigures.warn(figures, report);
        } else if (server.first() == null) {
            report.warning("The statistics of " + server.target() + " could not be read (" + server.trouble()
                    + "), so the stalls of clients that never read, or were closed, are missing.");
        }
    }

    private Run describe(Instant startedAt) {
        Workload workload = plan.workload();
        ServerSpec server = plan.ownServer() == null ? ServerSpec.defaults() : plan.ownServer();
        Map<String, String> description = new LinkedHashMap<>(server.description(firstReading()));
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
                startedAt,
                log.schedule(),
                description,
                ServerFigures.optionsOf(firstReading()),
                Machine.current(),
                null);
    }

    private JsonNode firstReading() {
        ObjectNode first = servers.get(0).first();
        return first == null ? MissingNode.getInstance() : first;
    }
}
