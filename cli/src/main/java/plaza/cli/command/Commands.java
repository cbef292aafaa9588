package plaza.cli.command;

import java.util.List;
import plaza.cli.flags.CommandSet;

/** The one list of commands. */
public final class Commands {
    /** In the order of {@code plaza --help}. */
    public static final CommandSet ALL = new CommandSet(
            RootCommand::new,
            List.of(
                    // The everyday commands come first.
                    LoadgenCommand.class,
                    ServeCommand.class,
                    SimulateCommand.class,
                    ReplayCommand.class,
                    DiffCommand.class,
                    CaptureCommand.class,
                    MeasureCommand.class,
                    CapacityCommand.class,
                    ReportCommand.class,
                    CompareCommand.class,
                    OptionsCommand.class,
                    ShellCommand.class,
                    CompletionsCommand.class));

    private Commands() {}
}
