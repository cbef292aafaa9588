package plaza.loadgen.run.live;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import okhttp3.Dns;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.support.Version;
import plaza.engine.internal.support.text.Names;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Schedule;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.run.Conductor;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.RunMonitor;
import plaza.loadgen.run.ServerFigures;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.ShardId;
import plaza.loadgen.spec.workload.Workload;

/** A whole run against real servers. */
public final class LiveRun {
    /** Time for a reading of the servers before an agreed start. */
    private static final Duration FIRST_READING_LEAD = Duration.ofSeconds(1);

    private LiveRun() {}

    /** Finds what would stop this many clients from running here, before a server is started for them. */
    public static void checkMachine(int clients) {
        GeneratorMonitor.requireDescriptors(clients);
    }

    /** Throws {@link InputException} if the run cannot start. Once it has, any trouble is in the report. */
    public static Report run(LivePlan plan, ClientHooks hooks, Supervisor supervisor) {
        return run(plan, hooks, supervisor, Dns.SYSTEM);
    }

    static Report run(LivePlan plan, ClientHooks hooks, Supervisor supervisor, Dns resolver) {
        return run(plan, hooks, supervisor, resolver, SocketChoice.of(plan, hooks));
    }

    static Report run(LivePlan plan, ClientHooks hooks, Supervisor supervisor, Dns resolver, SocketChoice sockets) {
        int[] clientIds = plan.clientIds();
        checkMachine(hooks.mostAtOnce().orElse(clientIds.length));
        hooks.redactor().ifPresent(redactor -> RunSecrets.name(plan, redactor));
        List<StatsPoller> pollers = new ArrayList<>();
        try {
            if (plan.workload().protocol().isPlaza()) {
                plan.targets().forEach(target -> pollers.add(new StatsPoller(target, plan, resolver)));
            }
            pollers.forEach(poller -> poller.schema().ifPresent(schema -> {
                plan.workload().check(schema);
                hooks.check(schema);
            }));
            List<HostAddresses> addresses = pollers.isEmpty()
                    ? plan.targets().stream()
                            .map(target ->
                                    HostAddresses.of(target, plan.generator().sources(), resolver))
                            .toList()
                    : pollers.stream().map(StatsPoller::addresses).toList();
            ServerDiagnosis diagnosis = new ServerDiagnosis(plan, addresses.get(0));
            diagnosis.checkVersion();
            try (ClientLoops loops = new ClientLoops(plan, clientIds, addresses, hooks, sockets)) {
                EarlyWarnings warnings = new EarlyWarnings(supervisor, new ArrayList<>());
                if (!pollers.isEmpty()) {
                    SessionLimitCheck.warnings(
                                    plan,
                                    hooks.mostAtOnce()
                                            .orElse(plan.workload().stages().clients()),
                                    pollers)
                            .forEach(warnings::add);
                }
                return conduct(plan, addresses, pollers, loops, diagnosis, warnings);
            }
        } finally {
            pollers.forEach(StatsPoller::close);
        }
    }

    /** Only plaza's own servers have pollers. */
    private static Report conduct(
            LivePlan plan,
            List<HostAddresses> addresses,
            List<StatsPoller> pollers,
            ClientLoops loops,
            ServerDiagnosis diagnosis,
            EarlyWarnings warnings) {
        RunLog log = new RunLog(plan.workload());
        Supervisor supervisor = warnings.supervisor();

        if (plan.generator().startAt() != null) {
            StartTime.await(plan.generator(), FIRST_READING_LEAD, supervisor);
            pollers.forEach(StatsPoller::retakeFirst);
        }
        GeneratorMonitor generator =
                new GeneratorMonitor(loops, log, firstStats(pollers).tickRateHz());
        List<LiveServerMonitor> servers = pollers.stream()
                .map(poller -> new LiveServerMonitor(poller, pollers.size() > 1))
                .toList();
        JoinCheck joins = new JoinCheck(
                plan.workload(),
                diagnosis,
                log,
                !pollers.isEmpty() && pollers.get(0).first() != null);
        SilenceCheck silence = new SilenceCheck(joins, loops, pollers, servers);
        List<RunMonitor> monitors =
                List.of(warnings, new AddressNotes(plan.targets(), addresses), generator, joins, silence);
        Conductor conductor = new Conductor(log, loops, servers, monitors, supervisor);

        StartTime.await(plan.generator(), Duration.ZERO, supervisor);
        StartTime start = StartTime.now(plan.generator());
        loops.start();
        // A run that ends during its warm-up has its rates from here.
        generator.onWarm();
        start.warning().ifPresent(warnings::add);
        conductor.run();
        return conductor.report(describe(plan, start, log.schedule(), firstStats(pollers)));
    }

    /** The first server stands for the world and the options of all. */
    private static ServerStats firstStats(List<StatsPoller> pollers) {
        return requireNonNullElse(pollers.isEmpty() ? null : pollers.get(0).first(), ServerStats.none(""));
    }

    /** Says in the report which addresses each URL's clients used. */
    private record AddressNotes(List<Target> targets, List<HostAddresses> addresses) implements RunMonitor {
        @Override
        public void addTo(Report.Builder report) {
            for (int i = 0; i < targets.size(); i++) {
                addresses.get(i).addTo(report, targets.get(i));
            }
        }
    }

    /** Warnings that the user hears at once, and that the report repeats. */
    private record EarlyWarnings(Supervisor supervisor, List<String> given) implements RunMonitor {
        void add(String warning) {
            given.add(warning);
            supervisor.onWarning(warning);
        }

        @Override
        public void addTo(Report.Builder report) {
            given.forEach(report::warning);
        }
    }

    private static Run describe(LivePlan plan, StartTime start, Schedule schedule, ServerStats stats) {
        ShardId shardId = plan.generator().shardId();
        Workload workload = plan.workload();
        ServerSpec server = plan.ownServer() == null ? ServerSpec.defaults() : plan.ownServer();
        String transports = plan.targets().stream()
                .map(target -> Names.of(target.transport()))
                .distinct()
                .collect(Collectors.joining(" "));
        Map<String, String> description = workload.protocol().isPlaza()
                ? ServerFigures.describe(server, stats, transports)
                : new LinkedHashMap<>(Map.of("transport", transports));
        description.putAll(workload.description());
        String targets = plan.targets().stream().map(Target::toString).collect(Collectors.joining(" "));
        return new Run(
                Version.current(),
                workload.seed(),
                targets,
                Run.Mode.LIVE,
                start.at(),
                schedule,
                description,
                workload.plan(),
                stats.options(),
                Machine.current(),
                shardId == null ? null : start.shard(shardId, plan));
    }
}
