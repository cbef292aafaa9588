package plaza.loadgen.spec;

import java.nio.file.Path;
import java.util.Optional;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.server.ServerConfigs;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.BotSpec;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.JavaBot;
import plaza.loadgen.spec.workload.ProtocolSpec;

/** Reads the other files that a scenario names. A command that has been given them in another way need not. */
public interface ScenarioInputs {
    ScenarioInputs AS_NAMED = new ScenarioInputs() {};

    /** Takes the path of a source file or {@code class:NAME}, and the scenario's server, which has the class path. */
    default Optional<BotSpec> bot(String reference, ServerSpec server) {
        return Optional.of(JavaBot.of(reference, server.classpath()));
    }

    /** Takes a protocol's name, the path of a source file or {@code class:NAME}, and the scenario's server too. */
    default ProtocolSpec protocol(String reference, ServerSpec server) {
        return ProtocolSpec.PLAZA.named(reference, server.classpath());
    }

    /** Whether the command will give the clients bots, on whose metrics the scenario may have thresholds. */
    default boolean addsBots() {
        return false;
    }

    default ServerSpec server(Node config, ServerSpec defaults) {
        return ServerConfigs.apply(config, defaults);
    }

    default ClientData data(Path file) {
        return ClientData.read(file);
    }
}
