package plaza.cli.process;

import picocli.CommandLine.Model.CommandSpec;

/** A root command whose users ask for help in another way than with {@code --help}. */
public interface HelpPointer {
    /** What to type for the help on this command. */
    String helpFor(CommandSpec command);
}
