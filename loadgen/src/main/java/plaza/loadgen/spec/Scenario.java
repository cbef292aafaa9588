package plaza.loadgen.spec;

import java.util.List;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.text.InputException;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Workload;

/**
 * A whole run.
 *
 * @param server what to serve when the run has its own server; with a URL, this and the transport are not used
 */
public record Scenario(
        ServerSpec server, Workload workload, Transport transport, List<Threshold> thresholds, RequestHeaders headers) {
    public Scenario {
        thresholds = List.copyOf(thresholds);
        if (transport == Transport.WSS) {
            throw new InputException(
                    "wss needs a server with a certificate. Run 'plaza serve' with --tls-cert and --tls-key, and give its URL.");
        }
    }

    public Scenario(ServerSpec server, Workload workload, Transport transport, List<Threshold> thresholds) {
        this(server, workload, transport, thresholds, RequestHeaders.NONE);
    }

    public static Scenario defaults() {
        return new Scenario(ServerSpec.defaults(), Workload.defaults(), Transport.WS, List.of());
    }

    /** Adds headers, which replace any of the same name. */
    public Scenario with(RequestHeaders more) {
        return new Scenario(server, workload, transport, thresholds, headers.overriddenBy(more));
    }

    public Scenario withServer(ServerSpec value) {
        return new Scenario(value, workload, transport, thresholds, headers);
    }

    public Scenario withWorkload(Workload value) {
        return new Scenario(server, value, transport, thresholds, headers);
    }

    public Scenario withTransport(Transport value) {
        return new Scenario(server, workload, value, thresholds, headers);
    }

    public Scenario withThresholds(List<Threshold> value) {
        return new Scenario(server, workload, transport, value, headers);
    }
}
