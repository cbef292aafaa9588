package plaza.loadgen.run.simulated;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.World;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.support.Version;
import plaza.engine.internal.support.text.Names;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.run.Conductor;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.ServerFigures;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.PlannedLoad;
import plaza.loadgen.spec.workload.Workload;

/** A whole run on a {@link Simulator}, with the same report as a live one. */
public final class Simulation {
    private Simulation() {}

    public static Report run(ServerSpec server, Workload workload, Transport transport, Supervisor supervisor) {
        return run(Worlds.create(server), server, workload, transport, ClientHooks.NONE, supervisor);
    }

    /** The same, for a world that is made already, and with hooks on the clients. */
    public static Report run(
            World world,
            ServerSpec server,
            Workload workload,
            Transport transport,
            ClientHooks hooks,
            Supervisor supervisor) {
        return run(world, server, workload, workload.description(), workload.plan(), transport, hooks, supervisor);
    }

    /** The same, for clients that follow the hooks' scripts. The report gives the load that those came from. */
    public static Report replay(
            ServerSpec server,
            Workload workload,
            Map<String, String> recordedLoad,
            @Nullable PlannedLoad recordedPlan,
            Transport transport,
            ClientHooks hooks,
            Supervisor supervisor) {
        return run(Worlds.create(server), server, workload, recordedLoad, recordedPlan, transport, hooks, supervisor);
    }

    private static Report run(
            World world,
            ServerSpec server,
            Workload workload,
            Map<String, String> load,
            @Nullable PlannedLoad plan,
            Transport transport,
            ClientHooks hooks,
            Supervisor supervisor) {
        try (Simulator simulator = new Simulator(world, server, workload, transport, hooks)) {
            Instant startedAt = Instant.now();
            String target = Names.of(transport) + "://simulated/";
            RunLog log = new RunLog(workload);
            SimulatedServerMonitor monitor = new SimulatedServerMonitor(simulator, target, supervisor);
            Conductor conductor = new Conductor(log, simulator, List.of(monitor), List.of(), supervisor);
            conductor.run();

            Map<String, String> description = ServerFigures.describe(server, monitor.totals(), Names.of(transport));
            load.forEach(description::putIfAbsent);
            return conductor.report(new Run(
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
                    null));
        }
    }
}
