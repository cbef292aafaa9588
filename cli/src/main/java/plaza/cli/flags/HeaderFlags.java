package plaza.cli.flags;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.RequestHeaders.Header;

/** The HTTP headers for each WebSocket upgrade and for the server's routes. */
public final class HeaderFlags {
    @Option(
            names = {"-H", "--header"},
            paramLabel = "'NAME: VALUE'",
            description = "Send this HTTP header with each upgrade, and to the server's routes. Repeat it for more.")
    List<String> lines = new ArrayList<>();

    @Option(
            names = "--header-file",
            paramLabel = "FILE",
            description = "Read such headers from this file, one a line, where other users cannot see them.")
    @Nullable
    Path file;

    /** A header on the command line replaces one of its name in the file. */
    public RequestHeaders resolve() {
        List<Header> saved = file == null ? List.of() : SecretLines.read(file, "header", Header::parse);
        return new RequestHeaders(saved)
                .overriddenBy(
                        new RequestHeaders(lines.stream().map(Header::parse).toList()));
    }
}
