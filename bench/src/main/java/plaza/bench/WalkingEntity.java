package plaza.bench;

import java.util.random.RandomGenerator;
import plaza.engine.api.Scene;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Space;
import plaza.loadgen.spec.worlds.Walker;

/** An entity that starts anywhere in an area, and walks about it as the town's residents do. */
final class WalkingEntity {
    private static final double METRES_PER_SECOND = 3;

    private final Space area;
    private final Walker walker;
    private final long key;

    WalkingEntity(Scene scene, EntityType type, Space area, RandomGenerator random) {
        this.area = area;
        walker = new Walker(
                random.nextDouble(area.x().min(), area.x().max()),
                random.nextDouble(area.y().min(), area.y().max()),
                random.nextDouble(2 * Math.PI));
        key = scene.spawn(type, walker.x(), walker.y());
    }

    long key() {
        return key;
    }

    void steer(double heading) {
        walker.steer(heading);
    }

    void walk(Scene scene) {
        walker.walk(METRES_PER_SECOND * scene.tickSeconds(), area);
        scene.moveTo(key, walker.x(), walker.y());
    }
}
