package plaza.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import plaza.cli.flags.CommandPart;
import plaza.cli.flags.HeaderFlags;
import plaza.cli.flags.LoginFlags;
import plaza.cli.flags.SteeredLoadFlags;
import plaza.cli.flags.TokenFlags;
import plaza.cli.flags.TrustFlags;
import plaza.cli.shell.Interpreter;
import plaza.cli.shell.Prompt;
import plaza.cli.shell.ShellSession;
import plaza.cli.terminal.Terminals;
import plaza.loadgen.spec.document.TextFiles;

@Command(
        name = "shell",
        description = "Run commands and steer live clients, at a prompt or from a script.",
        footer = {
            "  plaza shell",
            "  plaza shell ws://127.0.0.1:7700",
            "  plaza shell --scenario commute.yaml --bot Hunter.java",
            "  printf 'add 50\\nwatch 5s\\nstats\\n' | plaza shell"
        })
final class ShellCommand extends CommandPart implements Callable<Integer> {
    private static final int MAX_SCRIPT_BYTES = 1 << 20;

    @Parameters(
            arity = "0..1",
            paramLabel = "URL",
            description = "The server for the clients. Default: the shell starts one when it is needed.")
    @Nullable
    String url;

    @Mixin
    TokenFlags token;

    @Mixin
    LoginFlags logins;

    @Mixin
    SteeredLoadFlags load;

    @Mixin
    HeaderFlags headers;

    @Mixin
    TrustFlags trust;

    @Override
    public Integer call() throws IOException {
        try (ShellSession session =
                new ShellSession(token.resolve(), logins.resolve(), headers.resolve(), trust.resolve(), err())) {
            session.use(load.resolve());
            if (url != null) {
                session.connect(url);
            }
            Interpreter interpreter = new Interpreter(Commands.ALL, command(), session);
            return Terminals.isStandardInput()
                    ? Prompt.converse(interpreter, command())
                    : interpreter.runScript(TextFiles.read(Path.of("-"), MAX_SCRIPT_BYTES));
        }
    }
}
