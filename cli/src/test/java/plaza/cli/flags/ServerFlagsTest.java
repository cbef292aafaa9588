package plaza.cli.flags;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import plaza.cli.process.EnvironmentDefaults;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.worlds.trajectory.TrajectoryFormat;

class ServerFlagsTest {
    @TempDir
    Path folder;

    @Test
    void noFlagsGiveTheDefaults() {
        assertThat(parse(Map.of()).resolve()).isEqualTo(ServerSpec.defaults());
    }

    @Test
    void aFlagBeatsAVariableWhichBeatsTheFile() throws IOException {
        String config =
                config("entities: 1\ntickRate: 1\nseed: 7\noptions: {PingHz: 1, MaxSessions: 1, Recovery: ack}");
        Map<String, String> environment =
                Map.of("PLAZA_ENTITIES", "2", "PLAZA_TICK_RATE", "2", "PLAZA_OPTION", "PingHz=2, MaxSessions=2");
        ServerFlags flags = parse(environment, "--config", config, "--entities", "3", "-o", "PingHz=3");
        EngineOptions options = EngineOptions.defaults()
                .with("PingHz", "3")
                .with("MaxSessions", "2")
                .with("Recovery", "ack");
        assertThat(flags.resolve())
                .isEqualTo(new ServerSpec("town", List.of(), 3, 2, null, false, 7, options, TrajectoryFormat.UNSTATED));
        assertThat(flags.givenFlags()).containsExactly("--entities", "--option", "--config");
    }

    @Test
    void pathsInAConfigStartFromItsFolder() throws IOException {
        Path jar = Files.createFile(Files.createDirectory(folder.resolve("lib")).resolve("game.jar"));
        ServerSpec spec = parse(Map.of(), "--config", config("world: walk.txt\nclasspath: lib/*"))
                .resolve();
        assertThat(spec.world()).isEqualTo(folder.resolve("walk.txt").toString());
        assertThat(spec.classpath()).containsExactly(jar);
    }

    @Test
    void aConfigPastedFromAPageOrWrittenByAProgramReadsLikeATypedOne() throws IOException {
        ServerSpec spec = parse(Map.of(), "--config", config("World:\u00A0Crowd\r\nentities: 5000.0"))
                .resolve();
        assertThat(spec).isEqualTo(ServerSpec.defaults().withWorld("crowd").withEntities(5000));
    }

    @Test
    void aChildServerIsToldTheSameSpec() {
        ServerSpec spec = new ServerSpec(
                "class:my.Game",
                List.of(folder),
                5,
                4,
                0.0001,
                true,
                -3,
                EngineOptions.defaults().with("OnStall", "close"),
                new TrajectoryFormat("id,frame,_,x,y", 29.97, "0.04m"));
        assertThat(parse(Map.of(), spec.toArguments().toArray(String[]::new)).resolve())
                .isEqualTo(spec);
    }

    @Test
    void whatAConfigSaysOfATrajectoryFileLastsUntilABuiltInWorldReplacesIt() throws IOException {
        String config = config("world: walk.txt\ncolumns: [id, frame, x, y]\nframe_rate: 16\nunit: cm");

        assertThat(parse(Map.of(), "--config", config, "--unit=mm").resolve().trajectoryFormat())
                .isEqualTo(new TrajectoryFormat("id,frame,x,y", 16.0, "mm"));
        assertThat(parse(Map.of(), "--config", config, "--world=crowd").resolve())
                .isEqualTo(ServerSpec.defaults().withWorld("crowd"));
    }

    @Test
    void aScenariosKeyInAConfigIsPointedToTheScenario() throws IOException {
        assertThatThrownBy(parse(Map.of(), "--config", config("clients: 5"))::resolve)
                .hasMessageContaining("with --scenario");
        assertThatThrownBy(parse(Map.of(), "--config", config("options: {radius: 5}"))::resolve)
                .hasMessageContaining("belongs at the top level");
    }

    @Test
    void aBadValueIsBlamedOnWhereItCameFrom() throws IOException {
        String config = config("seed: 1\noptions:\n  PingHz: 0");
        assertThatThrownBy(parse(Map.of(), "--tick-rate=0")::resolve).hasMessageStartingWith("--tick-rate: ");
        assertThatThrownBy(parse(Map.of("PLAZA_RADIUS", "0"))::resolve).hasMessageStartingWith("PLAZA_RADIUS: ");
        assertThatThrownBy(parse(Map.of(), "--config", config)::resolve)
                .hasMessageContaining(":3: PingHz cannot be '0'");
    }

    private String config(String text) throws IOException {
        return Files.writeString(folder.resolve("plaza.yaml"), text).toString();
    }

    private static ServerFlags parse(Map<String, String> environment, String... args) {
        Host host = new Host();
        new CommandLine(host)
                .setDefaultValueProvider(new EnvironmentDefaults(environment))
                .parseArgs(args);
        return host.flags;
    }

    @Command
    static final class Host {
        @Mixin
        ServerFlags flags;
    }
}
