package plaza.cli.reference;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Writes the two look-up functions that the bash template calls. */
record BashTables(CommandTree tree) {

    String text() {
        return tree.wordLists().stream().map(this::wordList).collect(Collectors.joining())
                + lookUp("_plaza_command", tree.commands().stream().map(BashTables::commandCase))
                + lookUp("_plaza_value", tree.commands().stream().flatMap(this::valueCases));
    }

    private String wordList(List<String> words) {
        return tree.variableFor(words) + "='" + String.join(" ", words) + "'\n";
    }

    private static String lookUp(String function, Stream<String> cases) {
        return "\n" + function + "() {\n    case $1 in\n"
                + cases.map(line -> "        " + line + " ;;\n").collect(Collectors.joining())
                + "        *) return 1 ;;\n    esac\n}\n";
    }

    private static String commandCase(CommandSpec command) {
        String subcommands = CommandTree.subcommandsOf(command).stream()
                .map(CommandSpec::name)
                .collect(Collectors.joining(" "));
        String flags = CommandTree.flagsOf(command).stream()
                .flatMap(flag -> Arrays.stream(flag.names()))
                .collect(Collectors.joining(" "));
        return "'" + command.qualifiedName() + "') subcommands='" + subcommands + "' flags='" + flags + "'";
    }

    private Stream<String> valueCases(CommandSpec command) {
        return Stream.concat(
                CommandTree.flagsOf(command).stream()
                        .filter(CommandTree::takesValue)
                        .map(flag -> valueCase(pattern(command, flag), flag)),
                command.positionalParameters().stream()
                        .map(argument -> valueCase(pattern(command, argument), argument)));
    }

    private static String pattern(CommandSpec command, OptionSpec flag) {
        return Arrays.stream(flag.names())
                .map(name -> "'" + command.qualifiedName() + " " + name + "'")
                .collect(Collectors.joining(" | "));
    }

    private static String pattern(CommandSpec command, PositionalParamSpec argument) {
        return "'" + command.qualifiedName() + " #"
                + (argument.isMultiValue() ? "'*" : argument.index().min() + "'");
    }

    private String valueCase(String pattern, ArgSpec argument) {
        ValueCompletion completion = ValueCompletion.of(argument);
        String words = completion.words().isEmpty() ? "''" : "$" + tree.variableFor(completion.words());
        return pattern + ") words=" + words + " files=" + completion.files();
    }
}
