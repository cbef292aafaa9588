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
 * that change back, records longer than a word, and every kind of observer. It falls still at a given tick.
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

    private record Gaze(Session session, Observer sphere, double[] at, Deque<Observer> extras) {}

    private final SplittableRandom random;
    private final long stillFromTick;
    private final int population;
    private final double cellMetres;
    private final double radius;
    private final double activity;
    private final List<Thing> things = new ArrayList<>();
    private final List<Gaze> gazes = new ArrayList<>();

    RandomWorld(long seed, int population, long stillFromTick) {
        this.random = new SplittableRandom(seed);
        this.stillFromTick = stillFromTick;
        this.population = population;
        cellMetres = random.nextDouble(8, 120);
        radius = random.nextDouble(15, 70);
        activity = random.nextDouble(0.02, 0.7);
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
        double[] at = {anywhere(), anywhere()};
        Observer sphere = session.observeSphere(at[0], at[1], radius, radius + (random.nextBoolean() ? 0 : 6));
        gazes.add(new Gaze(session, sphere, at, new ArrayDeque<>()));
    }

    @Override
    public void leave(Scene scene, Session session) {
        gazes.removeIf(gaze -> gaze.session() == session);
    }

    @Override
    public void tick(Scene scene) {
        if (scene.tick() >= stillFromTick) {
            return;
        }
        for (int i = 0; i < things.size(); i++) {
            if (random.nextDouble() < activity) {
                stir(scene, things.get(i), i);
            }
        }
        for (int turnover = chance(0.02) ? population / 3 : random.nextInt(population + 100) / 100; turnover > 0; turnover--) {
            spawn(scene);
            scene.despawn(things.remove(random.nextInt(things.size())).key());
        }
        gazes.forEach(this::wander);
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
            gaze.sphere().follow(things.get(random.nextInt(things.size())).key());
        } else if (chance(0.5) && gaze.session().name().hashCode() % 4 != 0) {
            boolean jumps = chance(0.01);
            gaze.at()[0] = jumps ? anywhere() : gaze.at()[0] + random.nextDouble(-0.5, 0.7);
            gaze.at()[1] = jumps ? anywhere() : gaze.at()[1] + random.nextDouble(-0.7, 0.5);
            gaze.sphere().moveTo(gaze.at()[0], gaze.at()[1]);
        }
        if (!gaze.extras().isEmpty() && chance(0.05)) {
            gaze.extras().remove().remove();
        } else if (chance(0.01)) {
            double x = anywhere();
            double y = anywhere();
            gaze.extras()
                    .add(
                            switch (random.nextInt(4)) {
                                case 0 -> gaze.session().observeAll();
                                case 1 -> gaze.session().observeSphere(x, y, 20, 30);
                                default -> gaze.session().observeRegion(x, y, x + 60, y + 25);
                            });
        }
    }

    private void spawn(Scene scene) {
        EntityType type = TYPES.get(random.nextInt(TYPES.size()));
        boolean isInCrowd = chance(0.3);
        long key = scene.spawn(
                type,
                isInCrowd ? random.nextDouble(-12, -6) : anywhere(),
                isInCrowd ? random.nextDouble(-3, 3) : anywhere());
        things.add(new Thing(key, type));
    }

    /** Some of these are outside the space, where an entity is clamped and an observer is not. */
    private double anywhere() {
        return random.nextDouble(-HALF - 5, HALF - 30);
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }
}
