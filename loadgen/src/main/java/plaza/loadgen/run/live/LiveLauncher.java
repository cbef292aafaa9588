package plaza.loadgen.run.live;

import java.util.List;
import plaza.engine.internal.endpoint.Target;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.Scenario;

/**
 * Runs a live plan together with the JVMs that it needs beside this one.
 *
 * @param mainClass the class that runs plaza's commands
 * @param scenario says what to serve, and over which transport, for a plan without targets
 * @param warmsUp whether to begin with a {@link JvmWarmUp}
 */
public record LiveLauncher(String mainClass, Scenario scenario, boolean warmsUp) {
    /** As {@link LiveRun#run}. A plan without targets gets a server of its own, which ends with the run. */
    public Report run(LivePlan plan, ClientHooks hooks, Supervisor supervisor) {
        if (plan.targets().isEmpty()) {
            return runWithOwnServer(plan, hooks, supervisor);
        }
        if (warmsUp) {
            JvmWarmUp.ofGenerator(mainClass, plan, supervisor);
        }
        return LiveRun.run(plan, hooks, supervisor);
    }

    private Report runWithOwnServer(LivePlan plan, ClientHooks hooks, Supervisor supervisor) {
        LiveRun.checkMachine(plan.workload().stages().clients());
        try (ChildServer server =
                ChildServer.start(mainClass, scenario.server(), plan.token(), supervisor::onWarning)) {
            List<Target> own =
                    List.of(server.target().over(scenario.transport()).with(scenario.headers()));
            LivePlan local =
                    new LivePlan(plan.workload(), own, plan.token(), plan.trust(), scenario.server(), plan.generator());
            if (warmsUp) {
                JvmWarmUp.ofBothSides(server, local, supervisor);
            }
            return LiveRun.run(local, hooks, supervisor);
        }
    }
}
