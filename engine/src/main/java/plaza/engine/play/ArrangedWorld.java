package plaza.engine.play;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** A world under test, into whose ticks the test can put actions of its own. */
final class ArrangedWorld implements World {
    private final World world;
    private final Deque<Consumer<Scene>> actions = new ArrayDeque<>();

    ArrangedWorld(World world) {
        this.world = world;
    }

    void beforeNextTick(Consumer<Scene> action) {
        actions.add(action);
    }

    @Override
    public void tick(Scene scene) {
        for (int left = actions.size(); left > 0; left--) {
            actions.remove().accept(scene);
        }
        world.tick(scene);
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
    public void disconnected(Scene scene, Session session) {
        world.disconnected(scene, session);
    }

    @Override
    public void resumed(Scene scene, Session session) {
        world.resumed(scene, session);
    }

    @Override
    public void leave(Scene scene, Session session) {
        world.leave(scene, session);
    }
}
