package plaza.bench;

import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** Another world, and the CPU time that its own movement has taken. */
final class TimedWorld implements World {
    private final World world;
    private long movementNanos;

    TimedWorld(World world) {
        this.world = world;
    }

    long movementNanos() {
        return movementNanos;
    }

    @Override
    public void tick(Scene scene) {
        long began = ThreadCounters.cpuNanos();
        world.tick(scene);
        movementNanos += ThreadCounters.cpuNanos() - began;
    }

    @Override
    public Schema declare(WorldSettings settings) {
        return world.declare(settings);
    }

    @Override
    public double cellMetres(Space space) {
        return world.cellMetres(space);
    }

    @Override
    public void start(Scene scene) {
        world.start(scene);
    }

    @Override
    public void admit(Scene scene, Session session) {
        world.admit(scene, session);
    }

    @Override
    public void command(Scene scene, Session session, Command command) {
        world.command(scene, session, command);
    }

    @Override
    public void leave(Scene scene, Session session) {
        world.leave(scene, session);
    }
}
