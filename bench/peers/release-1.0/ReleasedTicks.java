package plaza.loadgen.measure.timing;

import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import plaza.engine.options.EngineOptions;
import plaza.engine.stats.Snapshot;
import plaza.engine.stats.Stat;
import plaza.loadgen.plan.Transport;
import plaza.loadgen.plan.Workload;
import plaza.loadgen.scenario.Scenario;
import plaza.loadgen.server.ServerSpec;

/** What {@code plaza.bench.Ticks town} does, on release 1.0's classes. It is in this package to reach their harness. */
public final class ReleasedTicks {
    private static final int SESSIONS = 1000;
    private static final int TICKS_PER_TURN = 20;

    private ReleasedTicks() {}

    public static void main(String[] args) throws IOException {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        JsonMapper json = new JsonMapper();
        ServerSpec server =
                ServerSpec.defaults().withOptions(EngineOptions.defaults().with(EngineOptions.WORKERS, 1));
        try (Rig town = new Rig(new Scenario(server, Workload.defaults(), Transport.TCP, List.of()), SESSIONS)) {
            long cpuNanos = 0;
            while (System.in.read() >= 0) {
                for (int i = 0; i < TICKS_PER_TURN; i++) {
                    long dueNanos = town.prepareTick();
                    long began = threads.getCurrentThreadCpuTime();
                    town.engine().tick(dueNanos);
                    cpuNanos += threads.getCurrentThreadCpuTime() - began;
                }
                Snapshot now = town.engine().snapshot(Long.MAX_VALUE);
                Map<String, Long> counters = new HashMap<>(Map.of("cpu_nanos", cpuNanos, "ticks", now.ticks()));
                for (Stat stat : Stat.values()) {
                    counters.put(stat.key(), now.count(stat));
                }
                System.out.println(json.writeValueAsString(counters));
            }
        }
    }
}
