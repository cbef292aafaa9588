package plaza.cli.reference;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Writes a function for each command that describes it to zsh's {@code _arguments}. */
record ZshTables(CommandTree tree) {

    String text() {
        return tree.wordLists().stream().map(this::wordList).collect(Collectors.joining())
                + tree.commands().stream().map(this::function).collect(Collectors.joining());
    }

    private String wordList(List<String> words) {
        return "typeset -ga " + tree.variableFor(words) + "=(" + String.join(" ", words) + ")\n";
    }

    private String function(CommandSpec command) {
        List<String> specs = new ArrayList<>();
        for (OptionSpec flag : CommandTree.flagsOf(command)) {
            for (String name : flag.names()) {
                specs.add(spec(flag, name));
            }
        }
        command.positionalParameters().forEach(argument -> specs.add(spec(argument)));
        List<String> subcommands = CommandTree.subcommandsOf(command).stream()
                .map(subcommand -> subcommand.name() + ":" + CommandTree.summaryOf(subcommand))
                .toList();
        String name = "_" + command.qualifiedName("_");
        String body = subcommands.isEmpty()
                ? "    _arguments -S" + continuedLines(specs)
                : "    local -a subcommands\n    set -A subcommands" + continuedLines(subcommands)
                        + "    _plaza_descend " + name + continuedLines(specs);
        // The root's own name is taken by the function that zsh loads this file as.
        return "\n" + name + "_arguments() {\n" + body + "}\n";
    }

    private String spec(OptionSpec flag, String name) {
        String repeatable = flag.isMultiValue() ? "*" : "";
        String help = "[" + escape(CommandTree.summaryOf(flag)) + "]";
        if (!CommandTree.takesValue(flag)) {
            return repeatable + name + help;
        }
        return repeatable + name + (name.startsWith("--") ? "=" : "+") + help + value(flag);
    }

    private String spec(PositionalParamSpec argument) {
        return (argument.isMultiValue()
                        ? "*"
                        : Integer.toString(argument.index().min() + 1))
                + value(argument);
    }

    private String value(ArgSpec argument) {
        ValueCompletion completion = ValueCompletion.of(argument);
        String action = completion.files() ? "_files" : " ";
        if (!completion.words().isEmpty()) {
            action = "{_plaza_offer $" + tree.variableFor(completion.words())
                    + (completion.files() ? " || _files}" : "}");
        }
        return ":" + escape(argument.paramLabel()) + ":" + action;
    }

    private static String escape(String text) {
        return text.replaceAll("[\\\\\\[\\]:]", "\\\\$0");
    }

    private static String continuedLines(List<String> words) {
        return words.stream()
                .map(word -> " \\\n        '" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining("", "", "\n"));
    }
}
