package plaza.cli.flags;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A root command and those under it, from which parsing, help, completions and manual pages all follow. */
public record CommandSet(Supplier<Object> rootCommand, List<Class<?>> commands) {
    public List<String> names() {
        return commands.stream().map(command -> declarationOf(command).name()).toList();
    }

    /** The same commands, under a root that brings more of its own. */
    public CommandSet under(Supplier<Object> otherRoot) {
        return new CommandSet(otherRoot, commands);
    }

    /** Every command with all its flags, untouched by the environment. */
    public CommandSpec model() {
        return commandLine(name -> true).getCommandSpec();
    }

    /** Reflecting on a command's flags is most of the start-up time, so the unwanted get only their line of help. */
    CommandLine commandLine(Predicate<String> isWanted) {
        CommandLine root = new CommandLine(rootCommand.get());
        for (Class<?> command : commands) {
            String name = declarationOf(command).name();
            root.addSubcommand(name, isWanted.test(name) ? command : placeholderFor(command));
        }
        applyConventions(root);
        // A path may start with an at sign.
        return root.setExpandAtFiles(false);
    }

    private static Command declarationOf(Class<?> command) {
        return command.getAnnotation(Command.class);
    }

    private static CommandSpec placeholderFor(Class<?> command) {
        CommandSpec placeholder = CommandSpec.create();
        placeholder.usageMessage().description(declarationOf(command).description());
        return placeholder;
    }

    private static void applyConventions(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        if (spec.userObject() == null) {
            return;
        }
        if (spec.findOption("--help") == null) {
            spec.addOption(OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help and exit.")
                    .build());
        }
        spec.usageMessage()
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .longOptionsMaxWidth(26)
                .descriptionHeading("%n")
                .parameterListHeading("%nArguments:%n")
                .optionListHeading("%nFlags:%n")
                .commandListHeading("%nCommands:%n")
                .footerHeading("%nExamples:%n");
        Converters.registerOn(command);
        command.getSubcommands().values().forEach(CommandSet::applyConventions);
    }
}
