package plaza.loadgen.spec.worlds;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/** Everybody around four hot spots, coming and going. A view holds about 3,000, so joining means an enter backlog. */
public final class Crowd extends BuiltInWorld {
    private static final Space SPACE = Space.of(-512, -512, 511.9375, 511.9375, 1.0 / 16);
    private static final double[][] HOT_SPOTS = {{-250, -250}, {250, -250}, {-250, 250}, {250, 250}};
    private static final double SPOT_RADIUS_METRES = 80;
    private static final int ENTITIES = 12_000;
    private static final int ONE_WALKER_IN = 10;
    private static final double METRES_PER_SECOND = 1.4;
    private static final double RADIUS_METRES = 192;
    private static final double MEAN_STAY_SECONDS = 120;

    private static final Field MOOD = Field.integer("mood", 0, 7);
    private static final EntityType PERSON = EntityType.of("person", MOOD);

    private RandomGenerator random = new SplittableRandom(0);
    private long[] keys = {};
    private Walker[] people = {};
    private double departuresDue;

    @Override
    public Schema declare(WorldSettings settings) {
        random = new SplittableRandom(settings.seed());
        keys = new long[settings.entitiesOr(ENTITIES)];
        people = new Walker[keys.length];
        return open(Schema.of("crowd", SPACE, PERSON), settings, RADIUS_METRES, METRES_PER_SECOND);
    }

    @Override
    public double cellMetres(Space space) {
        return 32;
    }

    @Override
    public void start(Scene scene) {
        for (int i = 0; i < keys.length; i++) {
            arrive(scene, i);
        }
    }

    @Override
    public void admit(Scene scene, Session session) {
        RandomGenerator own = visitors().randomFor(session);
        visitors().admit(session, near(HOT_SPOTS[own.nextInt(HOT_SPOTS.length)], own));
    }

    @Override
    void advance(Scene scene) {
        for (int i = 0; i < people.length; i += ONE_WALKER_IN) {
            wander(people[i], HOT_SPOTS[spotOf(i)], METRES_PER_SECOND * scene.tickSeconds());
            scene.moveTo(keys[i], people[i].x, people[i].y);
        }
        departuresDue += keys.length * scene.tickSeconds() / MEAN_STAY_SECONDS;
        for (; departuresDue >= 1; departuresDue--) {
            int i = random.nextInt(keys.length);
            scene.despawn(keys[i]);
            arrive(scene, i);
            scene.set(keys[random.nextInt(keys.length)], MOOD, random.nextInt(8));
        }
    }

    private void arrive(Scene scene, int i) {
        people[i] = near(HOT_SPOTS[spotOf(i)], random);
        keys[i] = scene.spawn(PERSON, people[i].x, people[i].y);
        scene.set(keys[i], MOOD, random.nextInt(8));
    }

    private static int spotOf(int person) {
        return person / ONE_WALKER_IN % HOT_SPOTS.length;
    }

    private static void wander(Walker person, double[] spot, double metres) {
        double dx = spot[0] - person.x;
        double dy = spot[1] - person.y;
        if (dx * dx + dy * dy > SPOT_RADIUS_METRES * SPOT_RADIUS_METRES) {
            person.steer(StrictMath.atan2(dy, dx));
        }
        person.walk(metres, SPACE);
    }

    private static Walker near(double[] spot, RandomGenerator random) {
        double bearing = Viewpoints.anyHeading(random);
        double distance = SPOT_RADIUS_METRES * Math.sqrt(random.nextDouble());
        return new Walker(
                spot[0] + distance * StrictMath.cos(bearing),
                spot[1] + distance * StrictMath.sin(bearing),
                Viewpoints.anyHeading(random));
    }
}
