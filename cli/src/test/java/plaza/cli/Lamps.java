package plaza.cli;

import java.util.Arrays;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** A world of lamps that all change on every tick. With seed 2, lamp 5 is one step too bright on tick 13 alone. With seed 3, the same values have other codes. */
public final class Lamps implements World {
    private Field brightness;
    private EntityType lamp;

    private final long[] keys = new long[8];
    private boolean hasFault;

    @Override
    public Schema declare(WorldSettings settings) {
        hasFault = settings.seed() == 2;
        brightness = Field.integer("brightness", settings.seed() == 3 ? -100 : 0, 1000);
        lamp = EntityType.of("lamp", brightness);
        return Schema.of("lamps", Space.of(0, 0, 100, 100, 0.5), lamp);
    }

    @Override
    public void start(Scene scene) {
        Arrays.setAll(keys, i -> scene.spawn(lamp, i, i));
    }

    @Override
    public void tick(Scene scene) {
        for (int i = 0; i < keys.length; i++) {
            boolean isFaulty = hasFault && i == 5 && scene.tick() == 13;
            scene.set(keys[i], brightness, scene.tick() % 100 * 2 + (isFaulty ? 1 : 0));
        }
    }

    @Override
    public void admit(Scene scene, Session session) {
        session.setLabel("keeper " + session.name());
        session.observeAll();
    }
}
