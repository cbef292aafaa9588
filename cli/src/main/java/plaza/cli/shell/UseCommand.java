package plaza.cli.shell;

import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;
import plaza.cli.flags.CommandPart;
import plaza.cli.flags.SteeredLoadFlags;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.spec.Scenario;

@Command(
        name = "use",
        description = "Take a scenario or a bot for new clients, in place of the last. Any clients leave.",
        footer = {"  use --bot Hunter.java", "  use --scenario commute.yaml"})
final class UseCommand extends CommandPart implements Runnable {
    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    SessionCommands shell;

    @Mixin
    SteeredLoadFlags load;

    @Override
    public void run() {
        Scenario scenario = load.resolve();
        int left = shell.session.clientCount();
        shell.session.use(scenario);
        String cohorts = scenario.workload().cohorts().stream()
                .filter(cohort -> cohort.weight() > 0)
                .map(cohort -> cohort.name()
                        + (cohort.bot() == null ? "" : " (bot " + cohort.bot().name() + ")"))
                .collect(Collectors.joining(", "));
        shell.say((left == 0 ? "" : "Removed " + Amounts.count(left, "client") + ". ") + "'add N' now adds: " + cohorts
                + ".");
    }
}
