package plaza.cli.command;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import plaza.cli.flags.CommandPart;
import plaza.cli.process.Exit;
import plaza.engine.internal.support.Version;

/** {@code plaza} with no command. */
@Command(
        name = "plaza",
        description = {
            "Serve, load, replay and measure a state-replication engine.",
            "%nEach flag takes its default from the environment: PLAZA_TICK_RATE stands for --tick-rate."
        },
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = RootCommand.BuildVersion.class,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done, with thresholds met and captures the same.",
            "1:The captures differ.",
            "2:Bad usage or input, or trouble such as an unreachable server.",
            "3:The measurement is not valid; the report says why.",
            "99:A threshold failed, or a comparison found a regression.",
            "130, 143:Interrupted; the report is written and marked partial.",
            "141:The reader of standard output left early."
        },
        footer = {
            "  plaza loadgen",
            "  plaza loadgen --clients 200 --threshold 'frame_latency.p99<50ms'",
            "  plaza measure CollapseBelowWorkUnits",
            "  plaza loadgen --help"
        })
public final class RootCommand extends CommandPart implements Callable<Integer> {
    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version and exit.")
    boolean showVersion;

    @Override
    public Integer call() {
        commandLine().usage(err());
        return Exit.TROUBLE;
    }

    static final class BuildVersion implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"plaza " + Version.current()};
        }
    }
}
