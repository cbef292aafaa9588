package plaza.loadgen.spec.worlds;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import plaza.engine.api.Scene;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/**
 * The town, with movers that keep changing their course, their speed and their other fields. Straight walkers flatter
 * an encoding that sends differences, and these do not. Published figures rest on these numbers, so they never get lighter.
 */
public final class Erratic extends BuiltInWorld {
    private static final Space SPACE = Town.spaceOf(Town.SIDE_METRES);

    /** How long a mover keeps to one speed and one rate of turn. */
    private static final double MEAN_LEG_SECONDS = 1;

    private static final double STOPPED_SHARE = 0.2;
    private static final double CURVED_SHARE = 0.5;
    private static final double MAX_RADIANS_PER_SECOND = Math.PI;

    /** With the stops, these give the town's mean speed. */
    private static final double MIN_METRES_PER_SECOND = 0.5;

    private static final double MAX_METRES_PER_SECOND = 7;
    private static final double RUNNING_METRES_PER_SECOND = 3;
    private static final double MEAN_SECONDS_BETWEEN_HEALTH_CHANGES = 2;
    private static final int FULL_HEALTH = 100;
    private static final int FACINGS = 256;

    private static final Field FACING = Field.integer("facing", 0, FACINGS - 1);

    /** Standing, walking or running. */
    private static final Field GAIT = Field.integer("gait", 0, 2);

    private static final Field HEALTH = Field.integer("health", 0, FULL_HEALTH);
    private static final EntityType RESIDENT = EntityType.of("resident", Town.KIND, FACING, GAIT, HEALTH);

    private final List<Mover> movers = new ArrayList<>();
    private RandomGenerator random = new SplittableRandom(0);
    private int entities;

    @Override
    public Schema declare(WorldSettings settings) {
        random = new SplittableRandom(settings.seed());
        entities = settings.entitiesOr(Town.ENTITIES);
        return open(Schema.of("erratic", SPACE, RESIDENT), settings, Town.RADIUS_METRES, Town.METRES_PER_SECOND);
    }

    @Override
    public double cellMetres(Space space) {
        return Town.cellMetres(Town.SIDE_METRES, entities);
    }

    @Override
    public void start(Scene scene) {
        for (int i = 0; i < entities; i++) {
            double x = Viewpoints.anywhereOn(SPACE.x(), random);
            double y = Viewpoints.anywhereOn(SPACE.y(), random);
            long key = scene.spawn(RESIDENT, x, y);
            scene.set(key, Town.KIND, i % 4);
            scene.set(key, FACING, random.nextInt(FACINGS));
            scene.set(key, HEALTH, FULL_HEALTH);
            if (i % Town.ONE_WALKER_IN == 0) {
                Mover mover = new Mover(key, new Walker(x, y, 0));
                mover.beginLeg(scene);
                movers.add(mover);
            }
        }
    }

    @Override
    void advance(Scene scene) {
        for (int i = 0; i < movers.size(); i++) {
            movers.get(i).advance(scene);
        }
    }

    private final class Mover {
        private final long key;
        private final Walker walker;
        private double heading;
        private double metresPerSecond;
        private double radiansPerSecond;

        Mover(long key, Walker walker) {
            this.key = key;
            this.walker = walker;
        }

        void advance(Scene scene) {
            double seconds = scene.tickSeconds();
            if (random.nextDouble() < seconds / MEAN_LEG_SECONDS) {
                beginLeg(scene);
            } else if (radiansPerSecond != 0) {
                face(scene, heading + radiansPerSecond * seconds);
            }
            if (metresPerSecond > 0) {
                walker.walk(metresPerSecond * seconds, SPACE);
                scene.moveTo(key, walker.x, walker.y);
            }
            if (random.nextDouble() < seconds / MEAN_SECONDS_BETWEEN_HEALTH_CHANGES) {
                scene.set(key, HEALTH, random.nextInt(FULL_HEALTH + 1));
            }
        }

        void beginLeg(Scene scene) {
            if (random.nextDouble() < STOPPED_SHARE) {
                metresPerSecond = 0;
                radiansPerSecond = 0;
                scene.set(key, GAIT, 0);
                return;
            }
            metresPerSecond = random.nextDouble(MIN_METRES_PER_SECOND, MAX_METRES_PER_SECOND);
            radiansPerSecond = random.nextDouble() < CURVED_SHARE
                    ? random.nextDouble(-MAX_RADIANS_PER_SECOND, MAX_RADIANS_PER_SECOND)
                    : 0;
            scene.set(key, GAIT, metresPerSecond < RUNNING_METRES_PER_SECOND ? 1 : 2);
            face(scene, Viewpoints.anyHeading(random));
        }

        private void face(Scene scene, double radians) {
            heading = radians;
            walker.steer(radians);
            scene.set(key, FACING, Math.floorMod(Math.round(radians / (2 * Math.PI) * FACINGS), FACINGS));
        }
    }
}
