package plaza.cli.reference;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The commands and flags that users are told about. */
final class CommandTree {
    private final List<CommandSpec> commands;
    private final List<List<String>> wordLists;

    CommandTree(CommandSpec root) {
        commands = withDescendants(root).toList();
        wordLists = commands.stream()
                .flatMap(command -> command.args().stream())
                .map(argument -> ValueCompletion.of(argument).words())
                .filter(words -> !words.isEmpty())
                .distinct()
                .toList();
    }

    /** The root and every command under it, parents first. */
    List<CommandSpec> commands() {
        return commands;
    }

    /** Each list of words that some argument offers, once, so that a script need not repeat it for every command. */
    List<List<String>> wordLists() {
        return wordLists;
    }

    /** The variable in which a script keeps one of {@link #wordLists}. */
    String variableFor(List<String> words) {
        return "_plaza_words_" + wordLists.indexOf(words);
    }

    static List<CommandSpec> subcommandsOf(CommandSpec command) {
        return command.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .filter(subcommand -> !subcommand.usageMessage().hidden())
                .distinct()
                .toList();
    }

    static List<OptionSpec> flagsOf(CommandSpec command) {
        return command.options().stream().filter(flag -> !flag.hidden()).toList();
    }

    static boolean takesValue(OptionSpec flag) {
        return flag.arity().min() > 0;
    }

    static String summaryOf(CommandSpec command) {
        return HelpSummary.of(String.join(" ", paragraphs(command.usageMessage().description())));
    }

    static String summaryOf(ArgSpec argument) {
        return HelpSummary.of(String.join(" ", paragraphs(argument.description())));
    }

    /** Help as picocli would print it, which treats each string as a format. */
    static List<String> lines(String[] help) {
        return Arrays.stream(help).flatMap(line -> format(line).lines()).toList();
    }

    static List<String> paragraphs(String[] help) {
        return lines(help).stream()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static String format(String help) {
        return CommandLine.Help.Ansi.OFF.string(help.replace("%n", "\n").replace("%%", "%"));
    }

    private static Stream<CommandSpec> withDescendants(CommandSpec command) {
        return Stream.concat(Stream.of(command), subcommandsOf(command).stream().flatMap(CommandTree::withDescendants));
    }
}
