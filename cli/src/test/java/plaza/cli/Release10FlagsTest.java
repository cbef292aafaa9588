package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import plaza.cli.command.Commands;

class Release10FlagsTest {
    /** No command takes exactly this many, so it stands for any number. */
    private static final int MANY_ARGUMENTS = 3;

    @Test
    void everyCommandAndFlagIsStillAcceptedInEachOfItsForms() throws IOException {
        assertThat(acceptedForms(Commands.ALL.model()).toList())
                .containsAll(Release10.read("command-lines.txt").lines().toList());
    }

    static Stream<String> acceptedForms(CommandSpec command) {
        Stream<String> flags =
                command.options().stream().filter(flag -> !flag.hidden()).flatMap(Release10FlagsTest::flagForms);
        return Stream.concat(
                Stream.concat(argumentForms(command), flags).map(form -> command.qualifiedName() + form),
                command.subcommands().values().stream().flatMap(child -> acceptedForms(child.getCommandSpec())));
    }

    /** Each count of arguments that will do, with the flags that cannot be left out. */
    private static Stream<String> argumentForms(CommandSpec command) {
        List<PositionalParamSpec> arguments = command.positionalParameters();
        int least = arguments.stream().mapToInt(each -> each.arity().min()).sum();
        int most = arguments.stream().anyMatch(PositionalParamSpec::isMultiValue) ? MANY_ARGUMENTS : arguments.size();
        String required = command.options().stream()
                .filter(OptionSpec::required)
                .map(flag -> " " + flag.longestName())
                .reduce("", String::concat);
        return IntStream.rangeClosed(least, most).mapToObj(count -> required + " ARGUMENT".repeat(count));
    }

    private static Stream<String> flagForms(OptionSpec flag) {
        return Stream.of(flag.names())
                .flatMap(name -> IntStream.rangeClosed(
                                flag.arity().min(), Math.min(flag.arity().max(), MANY_ARGUMENTS))
                        .mapToObj(count -> " " + name + " VALUE".repeat(count)))
                .flatMap(form -> flag.isMultiValue() ? Stream.of(form, form + form) : Stream.of(form));
    }
}
