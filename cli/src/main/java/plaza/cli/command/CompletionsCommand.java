package plaza.cli.command;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import plaza.cli.flags.CommandPart;
import plaza.cli.process.Exit;
import plaza.cli.reference.Shell;

@Command(
        name = "completions",
        description = "Print the script that makes Tab complete plaza in a shell.",
        footer = {
            "  source <(plaza completions bash)",
            "  plaza completions zsh > \"$fpath[1]/_plaza\"",
            "  plaza completions fish > ~/.config/fish/completions/plaza.fish"
        })
final class CompletionsCommand extends CommandPart implements Callable<Integer> {
    @Parameters(paramLabel = "SHELL", description = "bash, zsh or fish.")
    Shell shell;

    @Override
    public Integer call() {
        out().print(shell.completionScript(Commands.ALL.model()));
        return Exit.OK;
    }
}
