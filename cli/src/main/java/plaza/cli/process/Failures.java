package plaza.cli.process;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.support.text.Faults;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/** Tells the user what went wrong: one line for their mistakes and their machine's, a stack trace for ours. */
public final class Failures {
    static final String MEMORY_FIX = "Ask for less, or allow more: PLAZA_JAVA_OPTS=-Xmx4g.";
    static final String OUR_BUG = "Internal error. This is a bug in plaza; please report it with the trace below.";

    private final EnvironmentDefaults environment;
    private final PrintWriter err;

    public Failures(EnvironmentDefaults environment, PrintWriter err) {
        this.environment = environment;
        this.err = err;
    }

    /** Reports the failure and returns the exit code for it. */
    public int report(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean isWrapper = failure instanceof ExecutionException
                || failure instanceof UncheckedIOException
                || cause instanceof OutOfMemoryError;
        if (cause != null && isWrapper) {
            return report(cause);
        }
        if (failure instanceof StandardOutput.PipeClosedException) {
            return Exit.PIPE_CLOSED;
        }
        if (failure instanceof ParameterException usage) {
            say(describeUsage(usage));
        } else if (failure instanceof InputException mistake) {
            say(mistake.getMessage());
        } else if (failure instanceof IOException trouble) {
            String place = trouble instanceof FileSystemException onFile ? onFile.getFile() + ": " : "";
            say(place + TextFiles.reasonFor(trouble));
        } else if (failure instanceof OutOfMemoryError) {
            say("Out of memory (" + failure.getMessage() + "). " + MEMORY_FIX);
        } else {
            say(OUR_BUG);
            failure.printStackTrace(err);
        }
        err.flush();
        return Exit.TROUBLE;
    }

    private void say(String message) {
        err.println("plaza: " + Faults.plain(message));
    }

    private String describeUsage(ParameterException usage) {
        CommandSpec command = usage.getCommandLine().getCommandSpec();
        if (usage.getCause() instanceof InputException mistake) {
            return usage.getArgSpec() instanceof OptionSpec flag
                    ? mistake.at(sourceOf(flag, usage.getValue())).getMessage()
                    : mistake.getMessage();
        }
        String problem = usage instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getUnmatched().isEmpty()
                ? describeUnmatched(command, unmatched)
                : String.valueOf(usage.getMessage()).replaceFirst("\\.?$", ".");
        String help = command.root().userObject() instanceof HelpPointer pointer
                ? pointer.helpFor(command)
                : command.qualifiedName() + " --help";
        return problem + " See '" + help + "'.";
    }

    private String sourceOf(OptionSpec flag, String value) {
        String variable = EnvironmentDefaults.variableFor(flag);
        return value != null && value.equals(environment.get(variable)) ? variable : flag.longestName();
    }

    private static String describeUnmatched(CommandSpec command, UnmatchedArgumentException unmatched) {
        String argument = unmatched.getUnmatched().get(0);
        if (argument.length() > 1 && argument.startsWith("-")) {
            // Only the name is repeated: the value of a mistyped flag may be a secret.
            String flag = argument.split("=", 2)[0];
            return "Unknown flag " + PlainText.quoted(flag) + ". Did you mean '" + nearestFlag(command, flag) + "'?";
        }
        boolean hasHeader = command.commandLine().getParseResult().hasMatchedOption("--header");
        if (hasHeader || Target.mayHoldSecret(argument)) {
            return "Unexpected argument, which is not repeated since it may hold a secret."
                    + (hasHeader ? " Write a header as 'Name: value', with the quotes." : "");
        }
        if (command.subcommands().isEmpty()) {
            return "Unexpected argument " + PlainText.quoted(argument) + ".";
        }
        return Names.unknown("command", argument, command.subcommands().keySet())
                .getMessage();
    }

    private static String nearestFlag(CommandSpec command, String flag) {
        List<String> names = command.options().stream()
                .filter(option -> !option.hidden())
                .flatMap(option -> Arrays.stream(option.names()))
                .filter(name -> name.startsWith("--") || flag.length() == 2)
                .toList();
        return Names.nearest(flag, names);
    }
}
