package plaza.bench;

import plaza.engine.internal.Engine;
import plaza.engine.internal.stats.Snapshot;
import plaza.loadgen.experiment.measure.timing.TickHarness;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.worlds.Town;

/** A town in virtual time, with a thousand ack-only clients that have all joined. */
final class BusyTown implements AutoCloseable {
    private static final double SIDE_METRES = 2048;
    private static final int ENTITIES = 20_000;
    private static final int ONE_WALKER_IN = 5;

    final TimedWorld world;
    final TickHarness harness;
    final Engine engine;
    private final Snapshot joined;

    /** The town has {@code scale} times the usual entities in as many times the area, so views stay the same. */
    BusyTown(int scale, int workers) {
        world = new TimedWorld(Town.shaped(Math.rint(SIDE_METRES * Math.sqrt(scale)), ONE_WALKER_IN));
        harness = Engines.withSessions(world, ServerSpec.defaults().withEntities(ENTITIES * scale), workers);
        engine = harness.engine();
        joined = engine.snapshot(Long.MAX_VALUE);
    }

    /** Throws if the engine did less than it should have. */
    @Override
    public void close() {
        try (harness) {
            Engines.requireFullService(engine, joined, Engines.SESSIONS);
        }
    }
}
