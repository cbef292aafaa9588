package plaza.loadgen.spec.worlds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import plaza.engine.client.ClientListener;
import plaza.engine.client.Frame;
import plaza.engine.client.Mirror;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.text.InputException;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** {@code -Dplaza.trajectories=FILE} checks a file of your own, of rows {@code frame id x y}, in place of the made-up one. */
class TrajectoryWorldTest {
    @TempDir
    Path folder;

    @Test
    void eachPersonIsWhereTheFileSaysInEveryLoop() throws IOException {
        Path file = System.getProperty("plaza.trajectories") == null
                ? madeUpFile()
                : Path.of(System.getProperty("plaza.trajectories"));
        // Read apart from the product's own reader. At 25 ticks a second, a tick is a frame.
        Map<Long, Map<Long, double[]>> rowsByFrame = new TreeMap<>();
        for (String line : Files.readAllLines(file)) {
            double[] row = Stream.of(line.strip().split("\\s+"))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            rowsByFrame.computeIfAbsent((long) row[0], frame -> new HashMap<>()).put((long) row[1], row);
        }
        long first = Collections.min(rowsByFrame.keySet());
        long loop = Collections.max(rowsByFrame.keySet()) - first + 1;
        Set<double[]> found = new HashSet<>();
        ClientHooks witness = (id, client, meter) -> new ClientListener() {
            @Override
            public void onFrameApplied(Frame frame, long atNanos) {
                Map<Long, double[]> rows = rowsByFrame.getOrDefault(first + (frame.tick() - 1) % loop, Map.of());
                Mirror mirror = client.get().mirror();
                double step = client.get().catalog().schema().space().x().step();
                for (long key : mirror.keys()) {
                    double[] row = rows.get(
                            (long) mirror.get(key, mirror.type(key).fields().get(0)));
                    if (row != null) {
                        assertThat(new double[] {mirror.x(key), mirror.y(key)})
                                .containsExactly(new double[] {row[2], row[3]}, within(step));
                        found.add(row);
                    }
                }
            }
        };
        ServerSpec server = ServerSpec.defaults()
                .withWorld(file.toString())
                .withTickRateHz(25)
                .withRadiusMetres(10_000.0);
        Workload load = Workload.defaults()
                .withCommandRateHz(25)
                .withStages(Stages.of(1, Duration.ZERO, Duration.ofSeconds(2 * loop / 25 + 1)));

        Simulation.run(Worlds.create(server), server, load, Transport.WS, witness, Supervisor.NONE);

        assertThat(found)
                .hasSize(rowsByFrame.values().stream().mapToInt(Map::size).sum());
    }

    @Test
    void aSettingThatTheWorldIgnoresIsRefused() throws IOException {
        ServerSpec server =
                ServerSpec.defaults().withWorld(madeUpFile().toString()).withEntities(5);

        assertThatThrownBy(() -> Simulation.run(server, Workload.defaults(), Transport.WS, Supervisor.NONE))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("entities");
    }

    private Path madeUpFile() throws IOException {
        StringBuilder rows = new StringBuilder();
        for (int person = 1; person <= 12; person++) {
            for (int frame = 770 + 10 * person; frame <= 860 + 20 * person; frame += 10) {
                rows.append(frame + "\t" + person + "\t" + 7 * Math.sin(frame / 90.0 + person) + "\t"
                        + (person - frame / 130.0) + "\n");
            }
        }
        return Files.writeString(folder.resolve("walkers.txt"), rows);
    }
}
