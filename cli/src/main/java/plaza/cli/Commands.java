package plaza.cli;

import java.util.List;
import picocli.CommandLine.Command;

/** The one list of commands, from which help, completions and manual pages all follow. */
final class Commands {
    /** In the order of {@code plaza --help}. */
    static final List<Class<?>> ALL = List.of(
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
            CompletionsCommand.class);

    private Commands() {}

    static List<String> names() {
        return ALL.stream().map(Commands::nameOf).toList();
    }

    static String nameOf(Class<?> command) {
        return command.getAnnotation(Command.class).name();
    }

    static String[] descriptionOf(Class<?> command) {
        return command.getAnnotation(Command.class).description();
    }
}
