package plaza.cli.flags;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.ScenarioInputs;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.BotSpec;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.JavaBot;
import plaza.loadgen.spec.workload.Workload;

/** The flags that give clients a bot and its data. */
public final class BotFlags {
    @Option(
            names = "--bot",
            paramLabel = "FILE|class:NAME",
            description =
                    "A Java bot that plays in place of random commands, in every cohort that has none of its own.")
    public @Nullable String bot;

    @Option(
            names = "--data",
            paramLabel = "FILE",
            description = "A CSV file with a heading and a row for each client, for its bot to read.")
    public @Nullable Path data;

    /** Takes the way to the class path, given the scenario's own server. */
    ScenarioInputs scenarioInputs(Function<ServerSpec, List<Path>> classpath) {
        return new ScenarioInputs() {
            @Override
            public Optional<BotSpec> bot(String reference, ServerSpec server) {
                return Optional.of(JavaBot.of(reference, classpath.apply(server)));
            }

            @Override
            public ClientData data(Path file) {
                return data == null ? ClientData.read(file) : ClientData.NONE;
            }
        };
    }

    Workload applyTo(Workload base, List<Path> classpath) {
        Workload workload = data == null ? base : base.withData(ClientData.read(data));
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
