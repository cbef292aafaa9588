package plaza.cli.flags;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.loadgen.spec.workload.Tokens;

/** Gives each client a login of its own. */
public final class LoginFlags extends CommandPart {
    @Option(
            names = "--tokens",
            paramLabel = "FILE",
            description = "A login for each client, one a line, for the application to check.")
    @Nullable
    public Path file;

    /** The logins in the order of the clients' ids, or none. */
    public List<String> resolve() {
        return file == null ? List.of() : Tokens.readAll(file, this::warn);
    }
}
