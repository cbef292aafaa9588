package plaza.loadgen.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.Consumer;
import plaza.engine.api.Observer;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.client.Client;
import plaza.engine.client.Mirror;
import plaza.engine.internal.Engine;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.client.ClientHandle;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.run.simulated.Simulator;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** One client at the origin of a world that a test moves by hand, tick by tick, with the oracle checking every frame. */
final class Rig implements World, AutoCloseable {
    static final Field MOOD = Field.integer("mood", 0, 9);
    static final double IN = 5;
    static final double OUT = 50;

    private static final EntityType THING = EntityType.of("thing", MOOD);

    final Oracle oracle;
    Observer sphere;

    private final Simulator simulator;
    private final Tally tally = new Tally();
    private Consumer<Scene> action = scene -> {};
    private Client client;

    Rig(Transport transport, String... assignments) {
        EngineOptions options = EngineOptions.defaults().with("Workers", "1");
        for (String assignment : assignments) {
            options = options.withAssignment(assignment);
        }
        Workload workload = Workload.defaults().withStages(Stages.of(1, Duration.ZERO, Duration.ofDays(1)));
        oracle = new Oracle(this, options, this::engine);
        simulator = new Simulator(oracle, ServerSpec.defaults().withOptions(options), workload, transport, oracle);
        direct(puppet -> client = puppet.client());
        run(10);
    }

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of("rig", Space.of(-100, -100, 100, 100, 0.25), THING);
    }

    @Override
    public void admit(Scene scene, Session session) {
        sphere = session.observeSphere(0, 0, 20, 22);
    }

    @Override
    public void tick(Scene scene) {
        action.accept(scene);
    }

    /** Runs ticks, in each of which the world does this. */
    void run(int ticks, Consumer<Scene> each) {
        action = each;
        simulator.advanceTo(simulator.nowNanos() + ticks * Trial.TICK_NANOS);
        action = scene -> {};
    }

    void run(int ticks) {
        run(ticks, scene -> {});
    }

    void once(Consumer<Scene> change) {
        run(1, change);
    }

    long spawn(double x) {
        long[] key = new long[1];
        once(scene -> key[0] = spawn(scene, x));
        return key[0];
    }

    static long spawn(Scene scene, double x) {
        return scene.spawn(THING, x, 0);
    }

    void direct(Consumer<ClientHandle> direction) {
        simulator.clients().forEachClient(direction, simulator.nowNanos());
    }

    void loseEverything(boolean isLosing) {
        direct(puppet -> puppet.impair(new Impairment(isLosing ? 1 : 0, Duration.ZERO, Duration.ZERO, 0, 0, 0)));
    }

    void spoilAKey() {
        direct(puppet -> puppet.client().corruptMirror(0, false, 0));
        oracle.checkOf(0).onSpoilt(false);
    }

    void pause(boolean isPaused) {
        direct(puppet -> puppet.setPaused(isPaused));
    }

    /** Lets things calm down, and gives the mirror, which the oracle has just found exact. */
    Mirror settledMirror() {
        run(45);
        assertThat(oracle.checkOf(0).lastExactTick).isGreaterThan(stats().ticks() - 25);
        assertThat(client.isInSync()).isTrue();
        return client.mirror();
    }

    Client client() {
        return client;
    }

    Figures figures() {
        tally.add(simulator
                .clients()
                .takeReading(simulator.nowNanos())
                .cohorts()
                .get(0)
                .figures());
        return tally;
    }

    Snapshot stats() {
        return engine().snapshot(0);
    }

    private Engine engine() {
        return simulator.engine();
    }

    @Override
    public void close() {
        simulator.close();
    }
}
