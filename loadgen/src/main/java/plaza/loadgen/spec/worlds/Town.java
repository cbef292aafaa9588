package plaza.loadgen.spec.worlds;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import plaza.engine.api.Scene;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/**
 * The benchmark workload: entities spread evenly over a square, a fifth of them walking, and views of about 550.
 * Published figures rest on these numbers, so they never get lighter.
 */
public final class Town extends BuiltInWorld {
    static final double SIDE_METRES = 2048;
    static final int ENTITIES = 20_000;
    static final int ONE_WALKER_IN = 5;
    static final double METRES_PER_SECOND = 3;
    static final double RADIUS_METRES = 192;
    static final Field KIND = Field.integer("kind", 0, 3);

    private static final double STEP_METRES = 1.0 / 16;
    private static final double ENTITIES_PER_CELL = 44;
    private static final EntityType RESIDENT = EntityType.of("resident", KIND);

    private final String name;
    private final double sideMetres;
    private final int oneWalkerIn;
    private final double metresPerSecond;
    private final Space space;
    private int entities;
    private long seed;
    private long[] walkerKeys = {};
    private Walker[] walkers = {};

    private Town(String name, double sideMetres, int oneWalkerIn, double metresPerSecond) {
        this.name = name;
        this.sideMetres = sideMetres;
        this.oneWalkerIn = oneWalkerIn;
        this.metresPerSecond = metresPerSecond;
        space = spaceOf(sideMetres);
    }

    public static Town standard() {
        return shaped(SIDE_METRES, ONE_WALKER_IN);
    }

    /** A town of another size or share of walkers, for seeing how costs scale. */
    public static Town shaped(double sideMetres, int oneWalkerIn) {
        return new Town("town", sideMetres, oneWalkerIn, METRES_PER_SECOND);
    }

    /** The town with nothing moving, not even the viewpoints. */
    public static Town quiet() {
        return new Town("quiet", SIDE_METRES, ONE_WALKER_IN, 0);
    }

    static Space spaceOf(double sideMetres) {
        return Space.of(0, 0, sideMetres - STEP_METRES, sideMetres - STEP_METRES, STEP_METRES);
    }

    @Override
    public Schema declare(WorldSettings settings) {
        entities = settings.entitiesOr(ENTITIES);
        seed = settings.seed();
        return open(Schema.of(name, space, RESIDENT), settings, RADIUS_METRES, metresPerSecond);
    }

    @Override
    public double cellMetres(Space declared) {
        return cellMetres(sideMetres, entities);
    }

    static double cellMetres(double sideMetres, int entities) {
        return sideMetres * Math.sqrt(ENTITIES_PER_CELL / Math.max(1, entities));
    }

    @Override
    public void start(Scene scene) {
        RandomGenerator random = new SplittableRandom(seed);
        walkers = new Walker[metresPerSecond > 0 ? (entities + oneWalkerIn - 1) / oneWalkerIn : 0];
        walkerKeys = new long[walkers.length];
        for (int i = 0; i < entities; i++) {
            double x = Viewpoints.anywhereOn(space.x(), random);
            double y = Viewpoints.anywhereOn(space.y(), random);
            long key = scene.spawn(RESIDENT, x, y);
            scene.set(key, KIND, i % 4);
            if (i % oneWalkerIn == 0 && walkers.length > 0) {
                walkerKeys[i / oneWalkerIn] = key;
                walkers[i / oneWalkerIn] = new Walker(x, y, Viewpoints.anyHeading(random));
            }
        }
    }

    @Override
    void advance(Scene scene) {
        double metres = metresPerSecond * scene.tickSeconds();
        for (int i = 0; i < walkers.length; i++) {
            walkers[i].walk(metres, space);
            scene.moveTo(walkerKeys[i], walkers[i].x, walkers[i].y);
        }
    }
}
