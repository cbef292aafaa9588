package plaza.cli.flags;

import static java.util.Objects.requireNonNullElse;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.live.MetricsEndpoint;

/** The flags that serve a generator's figures to Prometheus. */
public final class MetricsFlags {
    private static final int HIGHEST_PORT = 65_535;

    @Option(
            names = "--metrics-port",
            paramLabel = "PORT",
            description = "Serve the run's figures to Prometheus at /metrics while it lasts. 0 picks a free port.")
    @Nullable
    Integer port;

    @Option(
            names = "--metrics-host",
            paramLabel = "ADDRESS",
            description = "The address to serve them on. Default: 127.0.0.1.")
    @Nullable
    String host;

    /** Does the run with a supervisor that also serves its figures, if the flags ask for that. */
    public Report serveDuring(Function<Supervisor, Report> run, Duration planned, Supervisor supervisor) {
        check();
        if (port == null) {
            return run.apply(supervisor);
        }
        try (MetricsEndpoint endpoint = new MetricsEndpoint(
                new InetSocketAddress(requireNonNullElse(host, "127.0.0.1"), port), planned, supervisor)) {
            return run.apply(endpoint);
        }
    }

    /** What makes another process serve its figures in the same way. */
    public Stream<String> asArguments() {
        check();
        return Stream.concat(
                Stream.ofNullable(port).map(given -> "--metrics-port=" + given),
                Stream.ofNullable(host).map(given -> "--metrics-host=" + given));
    }

    private void check() {
        if (port == null && host != null) {
            throw new InputException("--metrics-host has no effect without --metrics-port.");
        }
        if (port != null && (port < 0 || port > HIGHEST_PORT)) {
            throw new InputException("--metrics-port cannot be " + port + ". Give 0 to " + HIGHEST_PORT + ".");
        }
    }
}
