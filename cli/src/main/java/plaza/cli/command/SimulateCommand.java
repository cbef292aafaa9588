package plaza.cli.command;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import plaza.cli.flags.AbortFlags;
import plaza.cli.flags.CaptureFlags;
import plaza.cli.flags.LoadFlags;
import plaza.cli.flags.OutputFlags;
import plaza.cli.flags.ServerFlags;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.ScenarioCheck;
import plaza.loadgen.spec.server.Worlds;

@Command(
        name = "simulate",
        description = "Run a load test on a virtual clock and network, the same for each seed.",
        footer = {
            "  plaza simulate --clients 100 --duration 10m --mix healthy=80,hidden=10,slow=10",
            "  plaza simulate --clients 100 --transport udp --loss 5%% -o Recovery=ack"
        })
final class SimulateCommand implements Callable<Integer> {
    @Mixin
    LoadFlags load;

    @Mixin
    ServerFlags serverFlags;

    @Mixin
    OutputFlags output;

    @Mixin
    AbortFlags abort;

    @Mixin
    CaptureFlags capture;

    @Override
    public Integer call() {
        Scenario scenario = output.check(load.resolve(serverFlags));
        ScenarioCheck.forSimulation(scenario, "simulate");
        abort.check(scenario.thresholds());
        return output.showAndFinish(display -> capture.recordSimulated(
                () -> RunMetadata.of(scenario, true),
                ClientHooks.NONE,
                hooks -> Simulation.run(
                        Worlds.create(scenario.server()),
                        scenario.server(),
                        scenario.workload(),
                        scenario.transport(),
                        hooks,
                        abort.applyTo(display))));
    }
}
