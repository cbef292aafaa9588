package plaza.loadgen.oracle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import plaza.engine.api.Observer;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/**
 * A world that does everything awkward: negative coordinates, reused ids, jumps, creeping, crowded cells, fields
 * that change back, lulls, bursts, records longer than a word, and every kind of observer. It falls still at a given tick.
 */
final class RandomWorld implements World {
    private static final double HALF = 100;
    private static final Space SPACE = Space.of(-HALF, -HALF, HALF, HALF / 2, 1.0 / 8);
    private static final Field LIT = Field.bool("lit");
    private static final Field HEALTH = Field.integer("health", -5, 1000);
    private static final Field SERIAL = Field.integer("serial", 0, 1L << 50);
    private static final Field MASS = Field.decimal("mass", 1, 1e6, 0.01);
    private static final List<EntityType> TYPES = List.of(
            EntityType.of("rock"), EntityType.of("lamp", LIT), EntityType.of("beast", HEALTH, LIT, SERIAL, MASS));
    private static final CommandType NUDGE = CommandType.of("nudge", Field.decimal("by", -1, 1, 0.01));

    private record Thing(long key, EntityType type) {}

    private static final class Gaze {
        final Session session;
        final Deque<Observer> extras = new ArrayDeque<>();
        Observer sphere;
        double x;
        double y;
        double reach;

        Gaze(Session session) {
            this.session = session;
        }
    }

    private final SplittableRandom random;
    private final long stillFromTick;
    private final int population;
    private final double cellMetres;
    private final double radius;
    private final double activity;
    private final boolean hasTiers;
    private final List<Thing> things = new ArrayList<>();
    private final List<Gaze> gazes = new ArrayList<>();

    RandomWorld(long seed, int population, long stillFromTick) {
        this.random = new SplittableRandom(seed);
        this.stillFromTick = stillFromTick;
        this.population = population;
        cellMetres = random.nextDouble(8, 120);
        radius = random.nextDouble(15, 70);
        activity = random.nextDouble(0.02, 0.7);
        hasTiers = seed % 3 == 0;
    }

    @Override
    public Schema declare(WorldSettings settings) {
        return Schema.of("random", SPACE, TYPES.toArray(EntityType[]::new)).withCommands(NUDGE);
    }

    @Override
    public double cellMetres(Space space) {
        return cellMetres;
    }

    @Override
    public void start(Scene scene) {
        while (things.size() < population) {
            spawn(scene);
        }
    }

    @Override
    public void admit(Scene scene, Session session) {
        Gaze gaze = new Gaze(session);
        gaze.x = anywhere();
        gaze.y = anywhere();
        openSphere(gaze);
        gazes.add(gaze);
    }

    @Override
    public void leave(Scene scene, Session session) {
        gazes.removeIf(gaze -> gaze.session == session);
    }

    @Override
    public void tick(Scene scene) {
        if (scene.tick() >= stillFromTick) {
            return;
        }
        // In a lull, an update that went astray is not covered up by the next.
        boolean isLull = scene.tick() % 120 >= 80;
        if (chance(isLull ? 0.08 : 0.005)) {
            things.forEach(thing -> shake(scene, thing));
        }
        for (int i = 0; i < things.size() && !isLull; i++) {
            if (chance(activity)) {
                stir(scene, things.get(i), i);
            }
        }
        for (int turnover = chance(0.02) ? population / 3 : random.nextInt(population + 100) / 100;
                turnover > 0;
                turnover--) {
            spawn(scene);
            scene.despawn(things.remove(random.nextInt(things.size())).key());
        }
        gazes.forEach(this::wander);
    }

    private void openSphere(Gaze gaze) {
        double enter = radius * random.nextDouble(0.8, 1.2);
        gaze.reach = enter + (random.nextBoolean() ? 0 : 6);
        gaze.sphere = gaze.session.observeSphere(gaze.x, gaze.y, enter, gaze.reach);
        if (hasTiers) {
            double near = enter * random.nextDouble(0.6);
            gaze.session.setDistanceTiers(near, near + enter * random.nextDouble(0.6));
        }
    }

    /** Changes everything about it, which for all at once is more than a small frame holds. */
    private void shake(Scene scene, Thing thing) {
        long key = thing.key();
        scene.moveTo(key, scene.x(key) + random.nextDouble(-0.5, 0.5), scene.y(key) + random.nextDouble(-0.5, 0.5));
        for (Field field : thing.type().fields()) {
            scene.set(key, field, Math.rint(random.nextDouble(field.min(), field.max())));
        }
    }

    private void stir(Scene scene, Thing thing, int place) {
        long key = thing.key();
        double stride = chance(0.01) ? 80 : place % 3 == 0 ? 0.02 : 1.5;
        for (int moves = chance(0.1) ? 2 : 1; moves > 0; moves--) {
            scene.moveTo(
                    key,
                    scene.x(key) + random.nextDouble(-stride, stride),
                    scene.y(key) + random.nextDouble(-stride, stride));
        }

        List<Field> fields = thing.type().fields();
        if (!fields.isEmpty() && chance(0.3)) {
            Field field = fields.get(random.nextInt(fields.size()));
            scene.set(
                    key,
                    field,
                    field == MASS
                            ? scene.get(key, MASS) + 0.003
                            : Math.rint(random.nextDouble(field.min(), field.max())));
        }
    }

    private void wander(Gaze gaze) {
        if (chance(0.003)) {
            gaze.sphere.follow(things.get(random.nextInt(things.size())).key());
        } else if (chance(0.003)) {
            gaze.sphere.remove();
            openSphere(gaze);
        } else if (chance(0.5) && gaze.session.name().hashCode() % 4 != 0) {
            boolean jumps = chance(0.01);
            gaze.x = jumps ? anywhere() : gaze.x + random.nextDouble(-0.5, 0.7);
            gaze.y = jumps ? anywhere() : gaze.y + random.nextDouble(-0.7, 0.5);
            gaze.sphere.moveTo(gaze.x, gaze.y);
        }
        if (!gaze.extras.isEmpty() && chance(0.05)) {
            gaze.extras.remove().remove();
        } else if (chance(0.01)) {
            double x = anywhere();
            double y = anywhere();
            gaze.extras.add(
                    switch (random.nextInt(4)) {
                        case 0 -> gaze.session.observeAll();
                        case 1 -> gaze.session.observeSphere(x, y, 20, 30);
                        default -> gaze.session.observeRegion(x, y, x + 60, y + 25);
                    });
        }
    }

    private void spawn(Scene scene) {
        EntityType type = TYPES.get(random.nextInt(TYPES.size()));
        double x = anywhere();
        double y = anywhere();
        if (chance(0.3)) {
            x = random.nextDouble(-12, -6);
            y = random.nextDouble(-3, 3);
        } else if (!gazes.isEmpty() && chance(0.5)) {
            // Just out of sight, on the side to which the gaze drifts.
            Gaze gaze = gazes.get(random.nextInt(gazes.size()));
            x = gaze.x + gaze.reach + random.nextDouble(1);
            y = gaze.y;
        }
        things.add(new Thing(scene.spawn(type, x, y), type));
    }

    /** Some of these are outside the space, where an entity is clamped and an observer is not. */
    private double anywhere() {
        return random.nextDouble(-HALF - 5, HALF - 30);
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }
}
