package plaza.cli.reference;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Writes a {@code complete} line for each command, flag and argument, and the lists that the fish template reads. */
record FishTables(CommandTree tree) {

    String text() {
        Stream<String> valueFlags = tree.commands().stream()
                .flatMap(command -> CommandTree.flagsOf(command).stream())
                .filter(CommandTree::takesValue)
                .flatMap(flag -> Arrays.stream(flag.names()))
                .distinct();
        return list("_plaza_commands", tree.commands().stream().map(command -> command.qualifiedName("/")))
                + list("_plaza_value_flags", valueFlags)
                + tree.wordLists().stream()
                        .map(words -> list(tree.variableFor(words), words.stream()))
                        .collect(Collectors.joining())
                + tree.commands().stream().map(this::rules).collect(Collectors.joining());
    }

    private static String list(String variable, Stream<String> words) {
        return "set -g " + variable + " " + words.collect(Collectors.joining(" ")) + "\n";
    }

    private String rules(CommandSpec command) {
        StringBuilder rules = new StringBuilder("\n");
        String place = command.qualifiedName("/");
        for (CommandSpec subcommand : CommandTree.subcommandsOf(command)) {
            rules.append(rule(place, " -a " + subcommand.name(), CommandTree.summaryOf(subcommand)));
        }
        for (OptionSpec flag : CommandTree.flagsOf(command)) {
            String value = CommandTree.takesValue(flag) ? " -r" + offer(flag) : "";
            rules.append(rule(place, names(flag) + value, CommandTree.summaryOf(flag)));
        }
        for (PositionalParamSpec argument : command.positionalParameters()) {
            String position =
                    argument.isMultiValue() ? "" : " " + argument.index().min();
            rules.append(rule(place + position, offer(argument), argument.paramLabel()));
        }
        return rules.toString();
    }

    private static String rule(String place, String what, String description) {
        String quoted = description.replace("\\", "\\\\").replace("'", "\\'");
        return "complete -c plaza -n '_plaza_at " + place + "'" + what + " -d '" + quoted + "'\n";
    }

    private static String names(OptionSpec flag) {
        return Arrays.stream(flag.names())
                .map(name -> name.startsWith("--") ? " -l " + name.substring(2) : " -s " + name.substring(1))
                .collect(Collectors.joining());
    }

    private String offer(ArgSpec argument) {
        ValueCompletion completion = ValueCompletion.of(argument);
        List<String> words = completion.words();
        return (completion.files() ? " -F" : " -f")
                + (words.isEmpty() ? "" : " -a '(_plaza_offer $" + tree.variableFor(words) + ")'");
    }
}
