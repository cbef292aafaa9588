package plaza.cli.flags;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import plaza.cli.process.EnvironmentDefaults;
import plaza.loadgen.spec.workload.Tokens;

/** Where the server's access token comes from. It is never a flag's value, which any user of the machine can read. */
public final class TokenFlags {
    private static final String VARIABLE = "PLAZA_TOKEN";

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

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
        String token = EnvironmentDefaults.of(command).get(VARIABLE);
        return token == null ? "" : Tokens.check(token.strip(), VARIABLE);
    }
}
