package plaza.cli.flags;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.loadgen.spec.workload.Tokens;

/** Where the server's access token comes from. It is never a flag's value, which any user of the machine can read. */
public final class TokenFlags extends CommandPart {
    private static final String VARIABLE = "PLAZA_TOKEN";

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "Read the server's access token from this file, in place of PLAZA_TOKEN.")
    @Nullable
    Path file;

    /** The token, or an empty string. */
    public String resolve() {
        if (file != null) {
            return Tokens.readOne(file);
        }
        String token = environment().get(VARIABLE);
        return token == null ? "" : Tokens.check(token.strip(), VARIABLE);
    }
}
