package plaza.loadgen.oracle;

import java.util.Arrays;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.client.Mirror;

/** What the world last said of an entity. It never changes, so a past view can keep it. */
final class Entity {
    final long key;
    final double x;
    final double y;

    private final Space space;
    private final EntityType type;
    private final double[] values;
    private long hash;

    Entity(Space space, long key, EntityType type, double x, double y) {
        this(space, key, type, x, y, new double[type.fields().size()]);
    }

    private Entity(Space space, long key, EntityType type, double x, double y, double[] values) {
        this.space = space;
        this.key = key;
        this.type = type;
        this.x = inside(x, space.x());
        this.y = inside(y, space.y());
        this.values = values;
    }

    static int indexOf(long key) {
        return (int) (key / 65_536);
    }

    Entity at(double newX, double newY) {
        return new Entity(space, key, type, newX, newY, values);
    }

    Entity with(Field field, double value) {
        double[] changed = values.clone();
        changed[type.fields().indexOf(field)] = value;
        return new Entity(space, key, type, x, y, changed);
    }

    /** Its term in a digest of values, worked out as docs/protocol.md says and not by the engine's code. */
    long hash() {
        if (hash == 0) {
            hash = mix(mix(key)
                    + (code(x, space.x()) | code(y, space.y()) << space.x().bits()));
            for (int i = 0; i < values.length; i++) {
                hash = mix(hash + code(values[i], type.fields().get(i)));
            }
        }
        return hash;
    }

    /** Reads it back as an application would, which takes many times as long as comparing hashes. */
    boolean readsRightIn(Mirror mirror) {
        boolean isRight = mirror.type(key).equals(type)
                && isNearest(mirror.x(key), x, space.x())
                && isNearest(mirror.y(key), y, space.y());
        for (int i = 0; i < values.length; i++) {
            Field field = type.fields().get(i);
            isRight = isRight && isNearest(mirror.get(key, field), values[i], field);
        }
        return isRight;
    }

    @Override
    public String toString() {
        return type.name() + " " + key + " at " + x + ", " + y + " with " + Arrays.toString(values);
    }

    private static boolean isNearest(double seen, double exact, Field field) {
        return Math.abs(seen - inside(exact, field)) <= field.step() * 0.500_001;
    }

    private static long code(double value, Field field) {
        return Math.round((inside(value, field) - field.min()) / field.step());
    }

    private static double inside(double value, Field field) {
        return value < field.min() ? field.min() : value > field.max() ? field.max() : value;
    }

    private static long mix(long value) {
        long z = value + 0x9E3779B97F4A7C15L;
        z = (z ^ z >>> 30) * 0xBF58476D1CE4E5B9L;
        z = (z ^ z >>> 27) * 0x94D049BB133111EBL;
        return z ^ z >>> 31;
    }
}
