package plaza.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.loadgen.spec.endpoint.Trust;

/** Which servers' certificates a command believes. */
final class TrustFlags {
    @Option(
            names = "--ca-cert",
            paramLabel = "FILE",
            description = "For wss://, trust the certificates in this PEM file, and no others.")
    @Nullable
    Path file;

    Trust resolve() {
        return Trust.of(file);
    }
}
