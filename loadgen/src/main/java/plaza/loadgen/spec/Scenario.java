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

    /** Refuses an impairment that none of these transports would feel. */
    public void checkLinks(List<Transport> transports) {
        boolean needsDatagrams = workload.cohorts().stream()
                .map(cohort -> workload.link().followedBy(cohort.link()))
                .anyMatch(link -> link.reorder() > 0 || link.duplicate() > 0);
        if (needsDatagrams && transports.stream().allMatch(Transport::isReliable)) {
            throw new InputException(
                    "Reorder and duplicate have no effect on ws or tcp, which deliver each byte once and in order. Use udp, or leave them out.");
        }
    }
}
