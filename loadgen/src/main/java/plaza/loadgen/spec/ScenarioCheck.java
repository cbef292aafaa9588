package plaza.loadgen.spec;

import java.util.List;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.endpoint.HeadersTemplate;
import plaza.loadgen.spec.endpoint.RequestTemplate;
import plaza.loadgen.spec.steps.Placeholders;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Workload;

/** Refuses a scenario that cannot run where it is to, or that has a part which would have no effect there. */
public final class ScenarioCheck {
    private ScenarioCheck() {}

    /** For a command that runs plaza's engine on the virtual clock. */
    public static void forSimulation(Scenario scenario, String command) {
        ProtocolSpec protocol = scenario.workload().protocol();
        if (!protocol.isPlaza()) {
            throw new InputException(
                    "'plaza %s' runs plaza's own engine, which does not speak %s. Load your server with 'plaza loadgen URL'."
                            .formatted(command, protocol));
        }
        checkEngine(scenario);
    }

    /** For a run that starts the scenario's own server. */
    public static void forOwnServer(Scenario scenario) {
        ProtocolSpec protocol = scenario.workload().protocol();
        if (!protocol.isPlaza()) {
            throw new InputException(
                    "plaza can start only a server of its own protocol. Start your %s server, and give its URL, such as ws://127.0.0.1:3000/."
                            .formatted(protocol));
        }
        scenario.headers().checkFits(scenario.transport());
        checkEngine(scenario);
    }

    /** For a run against servers that are running already. */
    public static void forTargets(Scenario scenario, List<Target> targets) {
        ProtocolSpec protocol = scenario.workload().protocol();
        if (!protocol.isPlaza()
                && !targets.stream().allMatch(target -> target.transport().isWebSocket())) {
            throw new InputException(
                    "The protocol " + protocol + " runs on a WebSocket. Give a URL that begins with ws:// or wss://.");
        }
        checkDataIsRead(scenario, targets);
        checkLinks(scenario.workload(), targets.stream().map(Target::transport).toList());
    }

    /**
     * What holds wherever the clients go.
     *
     * @param hasToken whether the user has given the server's token
     */
    public static void ofClients(Workload workload, boolean hasToken) {
        ProtocolSpec protocol = workload.protocol();
        protocol.check(workload.cohorts().stream()
                .filter(cohort -> cohort.weight() > 0)
                .toList());
        if (!protocol.isPlaza()
                && workload.commandRateHz() != Workload.defaults().commandRateHz()) {
            throw commandRateWithout(protocol);
        }
        if (protocol.kind() == ProtocolSpec.Kind.JSON
                && (hasToken || !workload.logins().isEmpty())) {
            throw new InputException(
                    "The protocol json has no place for a token. Put it in a header with --header, or in the URL.");
        }
        Placeholders.check(workload);
    }

    /** The error for a command rate on a protocol that has no commands. */
    public static InputException commandRateWithout(ProtocolSpec protocol) {
        return new InputException("A command rate would have no effect, since " + protocol
                + " has no commands. Give the clients steps or a bot.");
    }

    private static void checkEngine(Scenario scenario) {
        scenario.workload().protocol().checkTiers(scenario.server());
        checkDataIsRead(scenario, List.of());
        checkLinks(scenario.workload(), List.of(scenario.transport()));
    }

    private static void checkDataIsRead(Scenario scenario, List<Target> targets) {
        Workload workload = scenario.workload();
        boolean fillsRequests = !new HeadersTemplate(scenario.headers()).names().isEmpty()
                || targets.stream()
                        .anyMatch(target -> !new RequestTemplate(target).names().isEmpty());
        if (!workload.data().isEmpty()
                && !fillsRequests
                && !workload.hasBots()
                && workload.protocol().templates().stream()
                        .allMatch(template -> template.places().isEmpty())
                && workload.protocol().code() == null) {
            throw new InputException("Nothing reads the data. Give the clients steps or a bot, or leave the data out.");
        }
    }

    private static void checkLinks(Workload workload, List<Transport> transports) {
        boolean needsDatagrams = workload.cohorts().stream()
                .map(cohort -> workload.link().followedBy(cohort.link()))
                .anyMatch(link -> link.reorder() > 0 || link.duplicate() > 0);
        if (needsDatagrams && transports.stream().allMatch(Transport::isReliable)) {
            throw new InputException(
                    "Reorder and duplicate have no effect on ws or tcp, which deliver each byte once and in order. Use udp, or leave them out.");
        }
    }
}
