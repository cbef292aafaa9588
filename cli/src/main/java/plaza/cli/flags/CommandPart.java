package plaza.cli.flags;

import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;
import plaza.cli.process.EnvironmentDefaults;

/** A command or a group of its flags, with what both need from the command line that is running. */
public abstract class CommandPart {
    @Spec
    CommandSpec part;

    public final CommandLine commandLine() {
        return part.commandLine();
    }

    /** The whole command, of which this may be only some flags. */
    public final CommandSpec command() {
        return commandLine().getCommandSpec();
    }

    /** For results. */
    public final PrintWriter out() {
        return commandLine().getOut();
    }

    /** For progress and warnings. */
    public final PrintWriter err() {
        return commandLine().getErr();
    }

    public void warn(String warning) {
        err().println("warning: " + warning);
    }

    public final EnvironmentDefaults environment() {
        return EnvironmentDefaults.of(command());
    }

    /** Whether a flag is on the command line, and not only in the environment. */
    public final boolean isTyped(String flag) {
        return commandLine().getParseResult().hasMatchedOption(flag);
    }

    /** The flags of this part that are on the command line, but for one. */
    final List<String> typedFlagsExcept(String exception) {
        return part.options().stream()
                .map(OptionSpec::longestName)
                .filter(flag -> !flag.equals(exception) && isTyped(flag))
                .toList();
    }
}
