package plaza.cli.shell;

import java.io.File;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import plaza.cli.reference.ValueCompletion;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.spec.workload.Cohort;

/** What Tab offers at the shell's prompt, from the same model as the help. JLine keeps those that match. */
final class ShellCompleter implements Completer {
    private final CommandSpec root;

    ShellCompleter(CommandSpec root) {
        this.root = root;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        offer(line.words().subList(0, line.wordIndex()), line.word())
                .forEach(word -> candidates.add(new Candidate(
                        word, PlainText.of(word), null, null, null, null, !word.endsWith("=") && !word.endsWith("/"))));
    }

    List<String> offer(List<String> before, String word) {
        CommandSpec command = root;
        OptionSpec awaitsValue = null;
        List<String> arguments = new ArrayList<>();
        for (String earlier : before) {
            CommandLine subcommand = command.subcommands().get(earlier);
            if (awaitsValue != null) {
                awaitsValue = null;
            } else if (earlier.startsWith("-")) {
                OptionSpec flag = command.optionsMap().get(earlier);
                awaitsValue = flag != null && flag.arity().min() > 0 ? flag : null;
            } else if (subcommand != null) {
                command = subcommand.getCommandSpec();
            } else {
                arguments.add(earlier);
            }
        }
        if (awaitsValue != null) {
            return valuesOf(awaitsValue, word).toList();
        }
        if (word.startsWith("-")) {
            return command.options().stream()
                    .filter(flag -> !flag.hidden())
                    .map(OptionSpec::longestName)
                    .toList();
        }
        if (!command.subcommands().isEmpty()) {
            return Stream.concat(
                            command.subcommands().values().stream()
                                    .map(CommandLine::getCommandName)
                                    .distinct(),
                            before.isEmpty() ? Interpreter.BUILT_IN.stream() : Stream.empty())
                    .filter(name -> !name.equals("shell"))
                    .toList();
        }
        return command.positionalParameters().stream()
                .filter(argument -> argument.index().contains(arguments.size()))
                .flatMap(argument -> valuesOf(argument, word))
                .toList();
    }

    /** A value of the form {@code Name=value} is held back until {@code Name=} is typed. */
    private static Stream<String> valuesOf(ArgSpec argument, String word) {
        ValueCompletion completion = ValueCompletion.of(argument);
        Stream<String> words =
                completion.words().stream().filter(value -> value.matches(".*=.+") == word.contains("="));
        return completion.files() ? Stream.concat(words, filesBeside(word)) : words;
    }

    private static Stream<String> filesBeside(String word) {
        String folder = word.substring(0, word.lastIndexOf('/') + 1);
        File[] files = new File(folder.isEmpty() ? "." : folder).listFiles();
        return Stream.of(files == null ? new File[0] : files)
                .filter(file -> !file.isHidden() || word.startsWith(".", folder.length()))
                .map(file -> folder + file.getName() + (file.isDirectory() ? "/" : ""));
    }

    static final class Cohorts implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Cohort.BUILT_IN.iterator();
        }
    }

    static final class Groups implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.concat(Stream.of(ShellSession.EVERYBODY), Cohort.BUILT_IN.stream())
                    .iterator();
        }
    }

    static final class Histograms implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Metric.builtIn().stream().map(Metric::key).iterator();
        }
    }
}
