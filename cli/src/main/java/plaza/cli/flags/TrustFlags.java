package plaza.cli.flags;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.loadgen.spec.endpoint.Trust;

/** Which servers' certificates a command believes. */
public final class TrustFlags {
    @Option(
            names = "--ca-cert",
            paramLabel = "FILE",
            description = "For wss://, trust the certificates in this PEM file, and no others.")
    @Nullable
    public Path file;

    public Trust resolve() {
        return Trust.of(file);
    }
}
