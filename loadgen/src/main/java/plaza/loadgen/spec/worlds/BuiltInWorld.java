package plaza.loadgen.spec.worlds;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import plaza.engine.api.Command;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.Schema;

/** A world whose clients are {@link Viewpoints}. */
public abstract class BuiltInWorld implements World {
    private @Nullable Viewpoints visitors;
    private boolean hasTiers;

    BuiltInWorld() {}

    /** Has each client get far entities less often. Call it before the world is served. */
    public final World withDistanceTiers() {
        hasTiers = true;
        return this;
    }

    /** Sets up the visitors, and gives the schema with their commands. */
    final Schema open(Schema schema, WorldSettings settings, double radiusMetres, double metresPerSecond) {
        visitors = new Viewpoints(
                schema.space(), settings.seed(), settings.radiusMetresOr(radiusMetres), hasTiers, metresPerSecond);
        return schema.withCommands(visitors.commands());
    }

    /** Moves the entities on by one tick. */
    abstract void advance(Scene scene);

    @Override
    public final void tick(Scene scene) {
        advance(scene);
        visitors().walk(scene);
    }

    @Override
    public void admit(Scene scene, Session session) {
        visitors().admitAnywhere(session);
    }

    @Override
    public final void command(Scene scene, Session session, Command command) {
        visitors().apply(session, command);
    }

    @Override
    public final void leave(Scene scene, Session session) {
        visitors().leave(session);
    }

    final Viewpoints visitors() {
        return requireNonNull(visitors);
    }
}
