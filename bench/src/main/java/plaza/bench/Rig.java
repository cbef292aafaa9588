package plaza.bench;

import java.util.List;
import java.util.stream.IntStream;
import plaza.engine.api.WorldSettings;
import plaza.engine.internal.Engine;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.spec.worlds.Town;

/** A town with a thousand {@link StandIn}s who have all joined, in virtual time. */
final class Rig implements AutoCloseable {
    static final int SESSIONS = 1000;

    private static final double TOWN_SIDE_METRES = 2048;
    private static final int TOWN_ENTITIES = 20_000;
    private static final int ONE_WALKER_IN = 5;
    private static final int TICKS_TO_JOIN = 20;

    final TimedWorld world;
    final Engine engine;
    private final List<StandIn> sessions;
    private final Snapshot joined;
    private long ticks;

    /** The town has {@code scale} times the usual entities in as many times the area, so views stay the same. */
    Rig(int scale, int workers) {
        world = new TimedWorld(Town.shaped(Math.rint(TOWN_SIDE_METRES * Math.sqrt(scale)), ONE_WALKER_IN));
        engine = Engines.of(
                world,
                new WorldSettings(1, TOWN_ENTITIES * scale, null, null),
                EngineOptions.defaults().with(EngineOptions.WORKERS, workers));
        sessions = IntStream.range(0, SESSIONS)
                .mapToObj(id -> new StandIn(id, engine))
                .toList();
        while (ticks < TICKS_TO_JOIN) {
            tick();
            answer();
        }
        joined = engine.snapshot(Long.MAX_VALUE);
    }

    long nowNanos() {
        return ticks * engine.catalog().schema().tickPeriodNanos();
    }

    void tick() {
        engine.tick(engine.nextTickNanos());
    }

    /** The sessions' turn, which follows every tick. */
    void answer() {
        long nowNanos = nowNanos();
        for (StandIn session : sessions) {
            session.answer(ticks, nowNanos);
        }
        ticks++;
    }

    /** Throws if the engine did less than it should have. */
    @Override
    public void close() {
        try (engine) {
            Engines.requireFullService(engine, joined, SESSIONS);
        }
    }
}
