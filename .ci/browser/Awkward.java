import java.util.SplittableRandom;
import java.util.stream.IntStream;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** Names that are markup, the widest position and field, the most fields, no commands, and entities that come and go. */
public final class Awkward implements World {
    private static final String MARKUP = "</script><img src=x>";
    private static final Space SPACE = Space.of(-100, -100, 100, 100, 1e-6);
    private static final Field[] FLAGS =
            IntStream.range(0, 31).mapToObj(i -> Field.bool(MARKUP + i)).toArray(Field[]::new);
    private static final EntityType[] TYPES = {
        EntityType.of(MARKUP, Field.bool(MARKUP), Field.decimal("wide", 0, 4e15, 1)),
        EntityType.of("=1+1", FLAGS),
        EntityType.of("\u001b[31m")
    };

    private final SplittableRandom random = new SplittableRandom(1);
    private final long[] keys = new long[300];

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of(MARKUP, SPACE, TYPES);
    }

    @Override
    public void start(Scene scene) {
        keys[0] = scene.spawn(TYPES[0], 0, 0);
        for (int i = 1; i < keys.length; i++) {
            keys[i] = scene.spawn(TYPES[i % TYPES.length], 0, 0);
        }
    }

    @Override
    public void tick(Scene scene) {
        int replaced = random.nextInt(1, keys.length);
        scene.despawn(keys[replaced]);
        keys[replaced] = scene.spawn(TYPES[replaced % TYPES.length], 0, 0);
        for (int i = 1; i < keys.length; i++) {
            double angle = i + scene.tick() / 200.0;
            scene.moveTo(keys[i], (30 + i / 5.0) * Math.cos(angle), (30 + i / 5.0) * Math.sin(angle));
            for (Field field : TYPES[i % TYPES.length].fields()) {
                scene.set(keys[i], field, Math.rint(random.nextDouble() * field.max()));
            }
        }
    }

    @Override
    public void admit(Scene scene, Session session) {
        session.observeAll();
        session.setAvatar(keys[0]);
    }
}
