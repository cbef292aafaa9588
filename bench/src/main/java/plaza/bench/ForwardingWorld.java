package plaza.bench;

import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** A variation on another world, which overrides only what differs. */
public abstract class ForwardingWorld implements World {
    private final World world;

    ForwardingWorld(World world) {
        this.world = world;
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
    public void tick(Scene scene) {
        world.tick(scene);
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
