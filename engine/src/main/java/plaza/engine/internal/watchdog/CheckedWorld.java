package plaza.engine.internal.watchdog;

import java.util.function.Supplier;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.text.InputException;

/**
 * A user's world, whose fatal throws and unusable answers become a {@link WorldException}. A throw that concerns one
 * session passes through, since the engine reports it and goes on.
 */
public final class CheckedWorld implements World {
    private final World world;
    private final String name;

    public CheckedWorld(World world) {
        this.world = world;
        name = world.getClass().getName();
    }

    @Override
    public Schema declare(WorldSettings settings) {
        Schema schema = ask(() -> world.declare(settings));
        if (schema == null) {
            throw new WorldException("The world " + name + " returned null from declare(). Return a Schema.");
        }
        return schema;
    }

    @Override
    public double cellMetres(Space space) {
        double metres = ask(() -> world.cellMetres(space));
        if (!(metres > 0)) {
            throw new WorldException(
                    "The world " + name + " returned " + metres + " from cellMetres(). Return a length above 0.");
        }
        return metres;
    }

    @Override
    public void start(Scene scene) {
        try {
            world.start(scene);
        } catch (Throwable fault) {
            throw attributed(fault);
        }
    }

    @Override
    public void tick(Scene scene) {
        try {
            world.tick(scene);
        } catch (Throwable fault) {
            throw attributed(fault);
        }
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

    private <T> T ask(Supplier<T> hook) {
        try {
            return hook.get();
        } catch (Throwable fault) {
            throw attributed(fault);
        }
    }

    /** A full heap is everyone's doing, and an {@link InputException} is the world's own word to the user. */
    private InputException attributed(Throwable fault) {
        if (fault instanceof OutOfMemoryError full) {
            throw full;
        }
        return fault instanceof InputException mistake ? mistake : new WorldException(name, fault);
    }
}
