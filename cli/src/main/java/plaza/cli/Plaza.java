package plaza.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;

/** Runs command lines under the conventions that every command shares. */
final class Plaza {
    private final EnvironmentDefaults environment;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Ansi ansi;

    Plaza(Map<String, String> environment, PrintWriter out, PrintWriter err, Ansi ansi) {
        this(new EnvironmentDefaults(environment), out, err, ansi);
    }

    Plaza(EnvironmentDefaults environment, PrintWriter out, PrintWriter err, Ansi ansi) {
        this.environment = environment;
        this.out = out;
        this.err = err;
        this.ansi = ansi;
    }

    /** Every command with all its flags, untouched by the environment, for completions and manual pages. */
    static CommandSpec model() {
        return model(new RootCommand());
    }

    /** The same, under a root with more commands of its own. */
    static CommandSpec model(Object root) {
        return commandLine(root, name -> true).getCommandSpec();
    }

    /** Runs one command line and returns its exit code. Nothing is thrown: every failure is reported. */
    int run(String... args) {
        return runUnder(new RootCommand(), args);
    }

    /** The same, under a root with more commands of its own. */
    int runUnder(Object root, String... args) {
        try {
            List<String> words = List.of(args);
            // A bad variable must not keep a user from the help that explains it.
            boolean wantsHelp = words.contains("--help") || words.contains("-h");
            EnvironmentDefaults defaults = wantsHelp ? new EnvironmentDefaults(Map.of()) : environment;
            CommandLine commandLine = commandLine(root, words::contains)
                    .setOut(out)
                    .setErr(err)
                    .setColorScheme(Help.defaultColorScheme(ansi))
                    .setDefaultValueProvider(defaults);
            ParseResult parsed = commandLine.parseArgs(args);
            defaults.applySwitches(parsed);
            int exit = new RunLast().execute(parsed);
            out.flush();
            return exit;
        } catch (RuntimeException | Error failure) {
            // Left to the JVM, an Error would exit with 1, which tells a script that two captures differ.
            return new Failures(environment, err).report(failure);
        }
    }

    /** Reflecting on a command's flags is most of the start-up time, so the unwanted get only their line of help. */
    private static CommandLine commandLine(Object rootCommand, Predicate<String> isWanted) {
        CommandLine root = new CommandLine(rootCommand);
        for (Class<?> command : Commands.ALL) {
            String name = Commands.nameOf(command);
            root.addSubcommand(name, isWanted.test(name) ? command : placeholderFor(command));
        }
        applyConventions(root);
        // A path may start with an at sign.
        return root.setExpandAtFiles(false);
    }

    private static CommandSpec placeholderFor(Class<?> command) {
        CommandSpec placeholder = CommandSpec.create();
        placeholder.usageMessage().description(Commands.descriptionOf(command));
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
        command.getSubcommands().values().forEach(Plaza::applyConventions);
    }
}
