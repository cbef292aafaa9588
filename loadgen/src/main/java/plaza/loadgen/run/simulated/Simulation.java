package plaza.loadgen.run.simulated;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.World;
import plaza.engine.internal.Engine;
import plaza.engine.internal.http.StatsJson;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.support.Version;
import plaza.engine.internal.support.text.Names;
import plaza.loadgen.client.ClientGroup;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.ServerAccount;
import plaza.loadgen.run.ServerFigures;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.endpoint.Transport;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.PlannedLoad;
import plaza.loadgen.spec.workload.Workload;

/** A whole run on a {@link Simulator}, with the same report as a live one. */
public final class Simulation {
    private static final long SECOND_NANOS = 1_000_000_000;

    private final ServerSpec server;
    private final Workload workload;
    private final Transport transport;
    private final Supervisor supervisor;
    private final Simulator simulator;
    private final RunLog log;
    private final List<String> warnings = new ArrayList<>();
    private long notesRead;

    private Simulation(
            Simulator simulator, ServerSpec server, Workload workload, Transport transport, Supervisor supervisor) {
        this.simulator = simulator;
        this.server = server;
        this.workload = workload;
        this.transport = transport;
        this.supervisor = supervisor;
        log = new RunLog(workload);
    }

    public static Report run(ServerSpec server, Workload workload, Transport transport, Supervisor supervisor) {
        return run(Worlds.create(server), server, workload, transport, ClientHooks.NONE, supervisor);
    }

    /** As the other, for a world that is made already, with a witness to each client. */
    public static Report run(
            World world,
            ServerSpec server,
            Workload workload,
            Transport transport,
            ClientHooks witness,
            Supervisor supervisor) {
        try (Simulator simulator = new Simulator(world, server, workload, transport, witness)) {
            return new Simulation(simulator, server, workload, transport, supervisor)
                    .run(workload.description(), workload.plan());
        }
    }

    /** As the others, for clients that follow the witness's scripts. The report gives the load that those came from. */
    public static Report replay(
            ServerSpec server,
            Workload workload,
            Map<String, String> recordedLoad,
            @Nullable PlannedLoad recordedPlan,
            Transport transport,
            ClientHooks witness,
            Supervisor supervisor) {
        try (Simulator simulator = new Simulator(Worlds.create(server), server, workload, transport, witness)) {
            return new Simulation(simulator, server, workload, transport, supervisor).run(recordedLoad, recordedPlan);
        }
    }

    private Report run(Map<String, String> load, @Nullable PlannedLoad plan) {
        Instant startedAt = Instant.now();
        ClientGroup swarm = simulator.swarm();
        long totalNanos = workload.stages().total().toNanos();
        ObjectNode first = stats();
        ObjectNode warm = first;
        while (simulator.nowNanos() < totalNanos && !supervisor.wantsStop()) {
            boolean wasWarm = log.isWarm();
            simulator.advanceTo(Math.min(totalNanos, simulator.nowNanos() + SECOND_NANOS));
            readNotes(false);
            supervisor.onProgress(log.add(List.of(swarm.takeReading(simulator.nowNanos())), simulator.nowNanos()));
            warm = log.isWarm() && !wasWarm ? stats() : warm;
        }
        boolean wasStopped = simulator.nowNanos() < totalNanos;
        ObjectNode end = stats();

        swarm.leave(simulator::nowNanos);
        while (!swarm.haveAllLeft()) {
            simulator.advanceTo(simulator.engine().nextTickNanos());
        }
        readNotes(true);
        log.addAftermath(List.of(swarm.finish(simulator.nowNanos())));
        return report(startedAt, load, plan, wasStopped, ServerFigures.over(first, warm, end, stats()));
    }

    private void readNotes(boolean isLast) {
        Snapshot snapshot = simulator.engine().snapshot(notesRead);
        notesRead = snapshot.closedCount();
        simulator.swarm().takeNotes(snapshot.closed(), simulator.nowNanos());
        simulator.swarm().takeNotes(isLast ? snapshot.stalled() : List.of(), simulator.nowNanos());
        for (String warning : simulator.takeWarnings()) {
            warnings.add(warning);
            supervisor.onWarning(warning);
        }
    }

    private ObjectNode stats() {
        Engine engine = simulator.engine();
        return StatsJson.of(engine.snapshot(Long.MAX_VALUE), engine.catalog(), engine.options());
    }

    private Report report(
            Instant startedAt,
            Map<String, String> load,
            @Nullable PlannedLoad plan,
            boolean wasStopped,
            ObjectNode figures) {
        Map<String, String> description = new LinkedHashMap<>(server.description(figures));
        description.put("transport", Names.of(transport));
        load.forEach(description::putIfAbsent);
        String target = Names.of(transport) + "://simulated/";
        Run run = new Run(
                Version.current(),
                workload.seed(),
                target,
                Run.Mode.SIMULATED,
                startedAt,
                log.schedule(),
                description,
                plan,
                server.options().asText(),
                Machine.current(),
                null);
        Report.Builder report = log.report(run, wasStopped, ServerAccount.of(List.of(new ServerStats(target, figures))))
                .server(target, figures)
                .note("Simulated: latencies leave out CPU time, and come only from the links, the ticks and the rules."
                        + " The server's tick time is real, and is the one figure that differs from run to run.");
        warnings.forEach(report::warning);
        ServerFigures.warn(figures, report);
        return report.build();
    }
}
