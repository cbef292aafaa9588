package plaza.cli.reference;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A manual page for each command. It writes roff itself, since picocli's generator needs Asciidoctor to get there. */
final class ManPages {
    private ManPages() {}

    /** Each page's text by its file name. */
    static Map<String, String> of(CommandSpec root) {
        Map<String, String> pages = new LinkedHashMap<>();
        new CommandTree(root).commands().forEach(command -> pages.put(pageName(command) + ".1", page(command)));
        return pages;
    }

    private static String page(CommandSpec command) {
        String synopsis = new Help(command, Help.defaultColorScheme(Ansi.OFF))
                .abbreviatedSynopsis()
                .strip();
        List<String> description = CommandTree.paragraphs(command.usageMessage().description());
        String examples = CommandTree.lines(command.usageMessage().footer()).stream()
                .map(ManPages::line)
                .collect(Collectors.joining("", ".nf\n", ".fi\n"));
        return ".\\\" Written by bin/regenerate from the command's declaration.\n"
                + ".TH " + pageName(command).toUpperCase(Locale.ROOT) + " 1 \"\" plaza \"Plaza Manual\"\n.nh\n.ad l\n"
                + section("NAME", Stream.of(line(pageName(command) + " - " + CommandTree.summaryOf(command))))
                + section("SYNOPSIS", Stream.of(line(synopsis)))
                + section(
                        "DESCRIPTION",
                        Stream.of(description.stream().map(ManPages::line).collect(Collectors.joining(".PP\n"))))
                + section(
                        "COMMANDS",
                        CommandTree.subcommandsOf(command).stream()
                                .map(subcommand ->
                                        item(pageName(subcommand) + "(1)", CommandTree.summaryOf(subcommand))))
                + section(
                        "ARGUMENTS",
                        command.positionalParameters().stream()
                                .map(argument -> item(argument.paramLabel(), help(argument))))
                + section("OPTIONS", CommandTree.flagsOf(command).stream().map(flag -> item(term(flag), help(flag))))
                + section(
                        "EXIT STATUS",
                        command.usageMessage().exitCodeList().entrySet().stream()
                                .map(exit -> item(exit.getKey(), exit.getValue())))
                + section("EXAMPLES", Stream.of(examples))
                + section(
                        "SEE ALSO", Stream.ofNullable(command.parent()).map(parent -> line(pageName(parent) + "(1)")));
    }

    private static String pageName(CommandSpec command) {
        return command.qualifiedName("-");
    }

    private static String term(OptionSpec flag) {
        return String.join(", ", flag.names()) + (CommandTree.takesValue(flag) ? " " + flag.paramLabel() : "");
    }

    private static String help(ArgSpec argument) {
        return String.join(" ", CommandTree.paragraphs(argument.description()));
    }

    private static String section(String title, Stream<String> parts) {
        String body = parts.collect(Collectors.joining());
        return body.isEmpty() ? "" : ".SH " + title + "\n" + body;
    }

    private static String item(String term, String meaning) {
        return ".TP\n\\fB" + escape(term) + "\\fR\n" + line(meaning);
    }

    private static String line(String text) {
        return (text.startsWith(".") ? "\\&" : "") + escape(text) + "\n";
    }

    /** Left alone, roff turns hyphens and quotes into typographic ones that a shell does not accept. */
    private static String escape(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("~", "\\(ti");
    }
}
