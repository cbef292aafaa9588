package plaza.loadgen.spec.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import plaza.engine.text.InputException;

class ClientAssignmentTest {
    private static ClientAssignment assign(int clients, int targets) {
        Workload workload = Workload.defaults()
                .withStages(Stages.of(clients, null, Duration.ofSeconds(1)))
                .withCohorts(List.of(Cohort.builtIn("healthy", 1), Cohort.builtIn("slow", 1)));
        return new ClientAssignment(workload, targets);
    }

    @Test
    void everyClientIsInExactlyOneShard() {
        for (int clients : new int[] {1, 10, 101}) {
            ClientAssignment assignment = assign(clients, 2);

            assertThat(IntStream.range(0, 3)
                            .flatMap(shard -> IntStream.of(assignment.clientsOf(shard, 3)))
                            .sorted()
                            .toArray())
                    .isEqualTo(IntStream.range(0, clients).toArray());
        }
    }

    @Test
    void twoCohortsTwoServersAndTwoShardsMeetInEveryCombinationAllThroughTheRamp() {
        ClientAssignment assignment = assign(800, 2);
        int[] counts = new int[16];
        for (int shard = 0; shard < 2; shard++) {
            for (int client : assignment.clientsOf(shard, 2)) {
                counts[
                        8 * (client / 400)
                                + 4 * shard
                                + 2 * assignment.targetOf(client)
                                + assignment.cohortOf(client)]++;
            }
        }

        assertThat(counts).containsOnly(50);
    }

    @Test
    void shardsCountFromZero() {
        assertThat(ShardId.parse("2/3")).isEqualTo(new ShardId(2, 3));
        assertThatThrownBy(() -> ShardId.parse("3/3")).hasMessageContaining("give 0/3 to 2/3");
        for (String wrong : List.of("", "1", "-1/3", "0/0", "0/1001", "0/99999999999")) {
            assertThatThrownBy(() -> ShardId.parse(wrong)).isInstanceOf(InputException.class);
        }
    }
}
