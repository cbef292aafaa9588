package plaza.loadgen.run.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.ScenarioFiles;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Tokens;
import plaza.loadgen.spec.workload.Workload;

class WorkerFilesTest {
    @TempDir
    Path folder;

    @Test
    void aWorkerReadsBackTheStages() throws IOException {
        Stages stages = Stages.of(7, Duration.ofMillis(1500), Duration.ofMinutes(2));
        Path file = save(WorkerFiles.plain(stages, null, null).get("scenario"));

        Stages read = ScenarioFiles.read(file, Scenario.defaults()).workload().stages();

        assertThat(List.of(read.clients(), read.ramp(), read.total()))
                .isEqualTo(List.of(7, stages.ramp(), stages.total()));
    }

    @Test
    void aWorkerGetsOnlyTheLoginsThatTheRunUses() throws IOException {
        Workload workload = Workload.defaults()
                .withStages(Stages.of(2, null, Duration.ofSeconds(1)))
                .withLogins(List.of("a", "b,c", "d"));

        Map<String, String> files = WorkerFiles.secret("server", workload);

        assertThat(Tokens.readOne(save(files.get("token-file")))).isEqualTo("server");
        assertThat(Tokens.readAll(save(files.get("tokens")), warning -> {})).containsExactly("a", "b,c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", " padded ", "in\"side", "\"quoted\"", "{\"id\":1,\"name\":\"a\"}"})
    void aWorkerReadsBackAnyToken(String token) throws IOException {
        assertThat(Tokens.readOne(
                        save(WorkerFiles.secret(token, Workload.defaults()).get("token-file"))))
                .isEqualTo(token);
    }

    private Path save(String text) throws IOException {
        return Files.writeString(folder.resolve("file"), text);
    }
}
