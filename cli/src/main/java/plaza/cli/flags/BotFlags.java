package plaza.cli.flags;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.engine.text.InputException;
import plaza.loadgen.run.kubernetes.WorkerBots;
import plaza.loadgen.spec.ScenarioInputs;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.server.ServerConfigs;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.BotSpec;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.JavaBot;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Workload;

/** The flags that give clients a bot and its data. */
public final class BotFlags {
    public static final String WORKER_FLAG = "--worker-bots";

    @Option(
            names = "--bot",
            paramLabel = "FILE|class:NAME",
            description =
                    "A Java bot that plays in place of random commands, in every cohort that has none of its own.")
    public @Nullable String bot;

    @Option(
            names = "--data",
            paramLabel = "FILE",
            description = "A CSV file with a heading and a row for each client, for its bot or for placeholders.")
    public @Nullable Path data;

    /** Set in a Job's pods, which have none of the files that the scenario names. */
    @Option(names = WORKER_FLAG, hidden = true)
    @Nullable
    Path workerBots;

    /** Takes the way to the class path, given the scenario's own server. */
    ScenarioInputs scenarioInputs(Function<ServerSpec, List<Path>> classpath) {
        return new ScenarioInputs() {
            @Override
            public Optional<BotSpec> bot(String reference, ServerSpec server) {
                return workerBots == null
                        ? Optional.of(JavaBot.of(reference, classpath.apply(server)))
                        : Optional.empty();
            }

            @Override
            public ProtocolSpec protocol(String reference, ServerSpec server) {
                boolean isSentApart = workerBots != null && UserCode.isNamedBy(reference);
                return isSentApart ? ProtocolSpec.PLAZA : ProtocolSpec.PLAZA.named(reference, classpath.apply(server));
            }

            @Override
            public boolean addsBots() {
                return bot != null || workerBots != null;
            }

            @Override
            public ServerSpec server(Node config, ServerSpec defaults) {
                return workerBots == null ? ServerConfigs.apply(config, defaults) : defaults;
            }

            @Override
            public ClientData data(Path file) {
                return data == null ? ClientData.read(file) : ClientData.NONE;
            }
        };
    }

    Workload applyTo(Workload base, List<Path> classpath) {
        Workload workload = data == null ? base : base.withData(ClientData.read(data));
        if (workerBots != null) {
            return WorkerBots.read(workerBots).applyTo(workload);
        }
        if (bot == null) {
            return workload;
        }
        if (workload.cohorts().stream().allMatch(cohort -> cohort.bot() != null)) {
            throw new InputException(
                    "--bot would have no effect, since every cohort has a bot of its own. Change the scenario.");
        }
        return workload.withBot(JavaBot.of(bot, classpath));
    }
}
