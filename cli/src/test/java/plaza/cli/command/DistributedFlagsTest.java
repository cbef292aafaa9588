package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.cli.Invocation;
import plaza.cli.flags.RereadInputs;

/** Every line with --kubernetes is a dry run, so none of these can reach a cluster. */
class DistributedFlagsTest {
    private static final String DRY_RUN = "loadgen ws://plaza:7700 --kubernetes --dry-run --image plaza:1";

    @Test
    void workersAreGivenTheFlagsTheEnvironmentAndTheScenarioButTheTokenIsNotPrinted(@TempDir Path folder)
            throws IOException {
        Path scenario = Files.writeString(folder.resolve("run.yaml"), "command_rate: 9\r\n", StandardCharsets.UTF_16);
        Map<String, String> environment = Map.of(
                "PLAZA_CLIENTS",
                "77",
                "PLAZA_LOSS",
                "9%",
                "PLAZA_TOKEN",
                "hunter2",
                "PLAZA_SCENARIO",
                scenario.toString());

        Invocation run =
                Invocation.in(environment, (DRY_RUN + " --workers 3 --loss 5% --seed 4 --wire 1").split(" ", -1));

        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(run.out())
                .contains(
                        "--shard=$(SHARD)/3",
                        "--clients=77",
                        "--loss=5%",
                        "--seed=4",
                        "--wire=1",
                        "command_rate: 9",
                        "--token-file=")
                .doesNotContain("hunter2", "9%", scenario.toString());
    }

    @ParameterizedTest
    @CsvSource({
        "loadgen --shard 0/3, needs its URL",
        "loadgen --shard 3/3, count from 0",
        "loadgen --start-at 09:00, is not an instant",
        "loadgen --workers 3, without --kubernetes",
        "loadgen --kubernetes --dry-run --image plaza:1, needs the URL",
        "loadgen ws://plaza:7700 --kubernetes --dry-run, needs --image",
        "capacity --threshold rebuilds==0 --source-address nonsense, is not an",
        DRY_RUN + " --workers 0, Give 1 to 1000",
        DRY_RUN + " --shard 0/2, is for a run on this machine",
        DRY_RUN + " --start-at 2001-01-01T00:00:00Z, has passed"
    })
    void flagsThatCannotWorkAreRefusedWithTheReason(String line, String reason) {
        Invocation run = Invocation.of(line.split(" ", -1));

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(reason);
    }

    @Test
    void anInputThatCouldBeReadOnlyOnceIsRefused() {
        assertThatThrownBy(() -> RereadInputs.refuse("It is read twice", "run.yaml", null, "/dev/fd/63"))
                .hasMessage("It is read twice, so '/dev/fd/63' cannot be one. Save it as a file.");
    }
}
