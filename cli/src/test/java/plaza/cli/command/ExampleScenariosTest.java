package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.cli.Invocation;
import plaza.cli.process.Exit;

class ExampleScenariosTest {
    /** Those in folders are for other servers, against which the checks in .ci run them. */
    static Stream<Path> examples() throws IOException {
        return Files.list(Path.of("../examples/scenarios"))
                .filter(Files::isRegularFile)
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anExampleMeetsItsOwnThresholds(Path file) throws IOException {
        Invocation run = Invocation.of("simulate", "--scenario=" + file, "-o", "Workers=1", "--json");

        assertThat(run.exit()).as(run.err()).isEqualTo(Exit.OK);
        assertThat(new ObjectMapper().readTree(run.out()).get("thresholds"))
                .isNotEmpty()
                .allMatch(threshold -> threshold.get("passed").asBoolean());
    }
}
