package plaza.cli.flags;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.ScenarioFiles;
import plaza.loadgen.spec.server.Classpaths;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Workload;

/** The flags that say what the shell's clients are. How many there are, and when, is for the shell's commands to say. */
public final class SteeredLoadFlags {
    @Option(
            names = "--scenario",
            paramLabel = "FILE",
            description = "Take the protocol, cohorts, link, bots, data, headers and server from a scenario.")
    @Nullable
    Path scenarioFile;

    @Mixin
    BotFlags bots;

    @Mixin
    ProtocolFlags protocol;

    @Option(
            names = "--classpath",
            paramLabel = "JARS",
            description =
                    "Jars and folders that hold a world, a bot or a protocol, or what it uses, separated as for java -cp.")
    @Nullable
    String classpath;

    /** The scenario, with every built-in cohort that it lacks at a share of zero. */
    public Scenario resolve() {
        Scenario base = scenarioFile == null
                ? Scenario.defaults()
                : ScenarioFiles.read(
                        scenarioFile,
                        Scenario.defaults(),
                        bots.scenarioInputs(own -> withClasspath(own).classpath()));
        ServerSpec server = withClasspath(base.server());
        Workload workload = bots.applyTo(
                base.workload()
                        .withBuiltInCohorts()
                        .withProtocol(protocol.applyTo(base.workload().protocol(), server.classpath())),
                server.classpath());
        return base.withServer(server).withWorkload(workload);
    }

    private ServerSpec withClasspath(ServerSpec server) {
        return classpath == null ? server : server.withClasspath(Classpaths.parse(classpath));
    }
}
