package plaza.loadgen.spec;

import java.nio.file.Path;
import java.util.Optional;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.BotSpec;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.JavaBot;

/** Reads the other files that a scenario names. A command that has been given them in another way need not. */
public interface ScenarioInputs {
    ScenarioInputs AS_NAMED = new ScenarioInputs() {};

    /** Takes the path of a source file or {@code class:NAME}, and the scenario's server, which has the class path. */
    default Optional<BotSpec> bot(String reference, ServerSpec server) {
        return Optional.of(JavaBot.of(reference, server.classpath()));
    }

    default ClientData data(Path file) {
        return ClientData.read(file);
    }
}
