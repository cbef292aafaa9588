package plaza.cli.command;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import plaza.cli.flags.AbortFlags;
import plaza.cli.flags.BotFlags;
import plaza.cli.flags.CaptureFlags;
import plaza.cli.flags.LoadFlags;
import plaza.cli.flags.OutputFlags;
import plaza.cli.flags.ServerFlags;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.Scenario;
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
        scenario.workload().protocol().requirePlaza("simulate");
        scenario.workload().protocol().checkTiers(scenario.server());
        abort.check(scenario.thresholds());
        BotFlags.requireReader(scenario, List.of());
        scenario.checkLinks(List.of(scenario.transport()));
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
