package plaza.cli;

import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** A world that admits client N only with the login {@code memberN}. */
public final class Members implements World {
    private static final EntityType SEAT = EntityType.of("seat");

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of("members", Space.of(0, 0, 1, 1, 1), SEAT);
    }

    @Override
    public void start(Scene scene) {
        scene.spawn(SEAT, 0, 0);
    }

    @Override
    public void tick(Scene scene) {}

    @Override
    public void admit(Scene scene, Session session) {
        if (session.login().equals("member" + session.name())) {
            session.observeAll();
        } else {
            session.refuse("not a member");
        }
    }
}
