package plaza.cli.flags;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.engine.internal.endpoint.Trust;
import plaza.loadgen.spec.document.TextFiles;

/** Which servers' certificates a command believes. */
public final class TrustFlags {
    @Option(
            names = "--ca-cert",
            paramLabel = "FILE",
            description = "For wss://, trust the certificates in this PEM file, and no others.")
    @Nullable
    public Path file;

    public Trust resolve() {
        return file == null ? Trust.usual() : Trust.of(file, TextFiles.read(file, Trust.MAX_FILE_BYTES));
    }
}
