package plaza.bench;

import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import plaza.engine.api.World;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.loadgen.experiment.measure.timing.TickHarness;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.worlds.Town;

/**
 * One arm of a comparison between JVMs. For each line on stdin, {@code Ticks WORLD} runs a turn of ticks on one thread,
 * and prints the CPU time of all its ticks so far, with the engine's counters.
 */
public final class Ticks {
    private static final int TICKS_PER_TURN = 20;

    private Ticks() {}

    public static void main(String[] args) throws IOException {
        JsonMapper json = new JsonMapper();
        try (TickHarness harness = Engines.withSessions(worldNamed(args[0]), ServerSpec.defaults(), 1)) {
            long cpuNanos = 0;
            while (System.in.read() >= 0) {
                for (int i = 0; i < TICKS_PER_TURN; i++) {
                    long dueNanos = harness.prepareTick();
                    long began = ThreadCounters.cpuNanos();
                    harness.engine().tick(dueNanos);
                    cpuNanos += ThreadCounters.cpuNanos() - began;
                }
                Snapshot now = harness.engine().snapshot(Long.MAX_VALUE);
                Map<String, Long> counters = new HashMap<>(Map.of("cpu_nanos", cpuNanos, "ticks", now.ticks()));
                for (Stat stat : Stat.values()) {
                    counters.put(stat.key(), now.count(stat));
                }
                System.out.println(json.writeValueAsString(counters));
            }
        }
    }

    private static World worldNamed(String name) {
        return switch (name) {
            case "town" -> Town.standard();
            case "outskirts" -> new TownWithOutskirts();
            case "players" -> new PlayerTown();
            case "features" -> new TeamTown();
            case "rooms" -> Matches.inRooms(100);
            case "one-room" -> Matches.sideBySide(100);
            case "one-match" -> Matches.sideBySide(1);
            default -> throw new IllegalArgumentException("There is no world " + name);
        };
    }
}
