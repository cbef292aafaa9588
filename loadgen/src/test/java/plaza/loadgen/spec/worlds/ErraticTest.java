package plaza.loadgen.spec.worlds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import plaza.engine.catalog.Field;
import plaza.engine.client.ClientListener;
import plaza.engine.client.Frame;
import plaza.engine.client.Mirror;
import plaza.engine.internal.endpoint.Transport;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

class ErraticTest {
    private static final int ENTITIES = 500;
    private static final int SECONDS = 10;

    /** An entity as a client holds it after one tick. */
    private record Seen(double x, double y, double facing, double gait, double health) {}

    @Test
    void aFifthMoveAtTheTownsMeanSpeedAndOftenStopTurnAndChangeTheirFields() {
        List<List<Seen>> movers = watch(1).values().stream()
                .filter(track -> track.stream().distinct().count() > 1)
                .toList();

        assertThat(movers).hasSize(ENTITIES / 5);
        assertThat(meanPerTick(movers, ErraticTest::metres) * 20).isCloseTo(3, within(0.3));
        assertThat(meanPerTick(movers, (from, to) -> to.gait() == 0 ? 1 : 0)).isCloseTo(0.2, within(0.05));
        assertThat(meanPerTick(movers, (from, to) -> to.gait() == 0 ? metres(from, to) : 0))
                .isZero();
        assertThat(meanPerTick(movers, (from, to) -> from.facing() == to.facing() ? 0 : 1))
                .isCloseTo(0.4, within(0.05));
        assertThat(meanPerTick(movers, (from, to) -> from.health() == to.health() ? 0 : 1) * 20)
                .isCloseTo(0.5, within(0.1));
    }

    @Test
    void theSeedDecidesEveryMove() {
        assertThat(watch(7)).isEqualTo(watch(7)).isNotEqualTo(watch(8));
    }

    private static double metres(Seen from, Seen to) {
        return Math.hypot(to.x() - from.x(), to.y() - from.y());
    }

    private static double meanPerTick(List<List<Seen>> tracks, ToDoubleBiFunction<Seen, Seen> measure) {
        return tracks.stream()
                .flatMapToDouble(track -> IntStream.range(1, track.size())
                        .mapToDouble(tick -> measure.applyAsDouble(track.get(tick - 1), track.get(tick))))
                .average()
                .orElseThrow();
    }

    /** Each entity's track, by its key, as a client that sees the whole world has it. */
    private static Map<Long, List<Seen>> watch(long seed) {
        Map<Long, List<Seen>> tracks = new HashMap<>();
        ClientHooks watcher = (id, client, meter) -> new ClientListener() {
            @Override
            public void onFrameApplied(Frame frame, long atNanos) {
                Mirror mirror = client.get().mirror();
                for (long key : mirror.keys()) {
                    List<Field> fields = mirror.type(key).fields();
                    tracks.computeIfAbsent(key, unseen -> new ArrayList<>())
                            .add(new Seen(
                                    mirror.x(key),
                                    mirror.y(key),
                                    mirror.get(key, fields.get(1)),
                                    mirror.get(key, fields.get(2)),
                                    mirror.get(key, fields.get(3))));
                }
            }
        };
        ServerSpec server = ServerSpec.defaults()
                .withWorld("erratic")
                .withSeed(seed)
                .withEntities(ENTITIES)
                .withRadiusMetres(10_000.0);
        Workload load = Workload.defaults().withStages(Stages.of(1, Duration.ZERO, Duration.ofSeconds(SECONDS)));
        Simulation.run(Worlds.create(server), server, load, Transport.WS, watcher, Supervisor.NONE);
        return tracks;
    }
}
