package plaza.loadgen.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.client.Mirror;

/** What the world last said of an entity. It never changes, so a past view can keep it. */
final class Entity {
    /** Who may see it and who owns it. */
    record Access(NotedScene room, long teams, boolean isAlwaysVisible, Viewer owner) {}

    final long key;
    final EntityType type;
    final double x;
    final double y;
    final Access access;

    private final Space space;
    /** A Double, a Long or a String for each field, or null where none has been written. */
    private final Object[] values;

    private long sharedHash;

    Entity(Space space, long key, EntityType type, double x, double y, NotedScene room) {
        this(space, key, type, x, y, new Object[type.fields().size()], new Access(room, -1, false, null));
    }

    private Entity(Space space, long key, EntityType type, double x, double y, Object[] values, Access access) {
        this.space = space;
        this.key = key;
        this.type = type;
        this.x = inside(x, space.x());
        this.y = inside(y, space.y());
        this.values = values;
        this.access = access;
    }

    static int indexOf(long key) {
        return (int) (key / 65_536);
    }

    /** The whole characters of a text that fit a field. */
    static String cut(String text, Field field) {
        String kept = text;
        while (kept.getBytes(UTF_8).length > field.max()) {
            kept = kept.substring(0, kept.offsetByCodePoints(kept.length(), -1));
        }
        return kept;
    }

    Entity at(double newX, double newY) {
        return new Entity(space, key, type, newX, newY, values, access);
    }

    Entity with(Field field, Object value) {
        Object[] changed = values.clone();
        changed[type.fields().indexOf(field)] = value;
        return new Entity(space, key, type, x, y, changed, access);
    }

    Entity withTeams(long teams) {
        return with(new Access(access.room(), teams, access.isAlwaysVisible(), access.owner()));
    }

    Entity alwaysVisible(boolean isOn) {
        return with(new Access(access.room(), access.teams(), isOn, access.owner()));
    }

    Entity ownedBy(Viewer owner) {
        return with(new Access(access.room(), access.teams(), access.isAlwaysVisible(), owner));
    }

    boolean isAllowedTo(Viewer viewer) {
        return access.room() == viewer.room() && (access.teams() == -1 || (access.teams() & viewer.teams()) != 0);
    }

    /** Its term in a session's digest of values, worked out as docs/protocol.md says and not by the engine's code. */
    long hash(Viewer viewer) {
        if (access.owner() == viewer) {
            return hash(true);
        }
        if (sharedHash == 0) {
            sharedHash = hash(false);
        }
        return sharedHash;
    }

    /** The code of a field as records number them, with the position first. */
    long code(int place) {
        if (place == 0) {
            return code(x, space.x()) | code(y, space.y()) << space.x().bits();
        }
        Field field = type.fields().get(place - 1);
        return switch (field.kind()) {
            case TEXT -> codeOf(text(place - 1).getBytes(UTF_8));
            case INT64 -> (Long) requireNonNullElse(values[place - 1], 0L);
            case BOOLEAN, INTEGER, DECIMAL -> code(number(place - 1), field);
        };
    }

    static long codeOf(byte[] text) {
        long code = 0;
        for (byte each : text) {
            code = mix(code + Byte.toUnsignedInt(each));
        }
        return code;
    }

    /** Reads it back as an application would, which takes many times as long as comparing hashes. */
    boolean readsRightIn(Mirror mirror, Viewer viewer) {
        boolean isRight = mirror.type(key).equals(type)
                && isNearest(mirror.x(key), x, space.x())
                && isNearest(mirror.y(key), y, space.y());
        for (int i = 0; i < values.length; i++) {
            Field field = type.fields().get(i);
            boolean isSent = !field.isOwnerOnly() || access.owner() == viewer;
            isRight = isRight && mirror.has(key, field) == isSent && (!isSent || readsRightIn(mirror, i));
        }
        return isRight;
    }

    @Override
    public String toString() {
        return type.name() + " " + key + " at " + x + ", " + y + " with " + Arrays.toString(values);
    }

    private Entity with(Access changed) {
        return new Entity(space, key, type, x, y, values, changed);
    }

    private long hash(boolean isOwner) {
        long hash = mix(mix(key) + code(0));
        for (int i = 0; i < values.length; i++) {
            hash = isOwner || !type.fields().get(i).isOwnerOnly() ? mix(hash + code(i + 1)) : hash;
        }
        return hash;
    }

    private boolean readsRightIn(Mirror mirror, int index) {
        Field field = type.fields().get(index);
        return switch (field.kind()) {
            case TEXT -> mirror.getText(key, field).equals(text(index));
            case INT64 -> mirror.getLong(key, field) == code(index + 1);
            case BOOLEAN, INTEGER, DECIMAL -> isNearest(mirror.get(key, field), number(index), field);
        };
    }

    private double number(int index) {
        return (Double) requireNonNullElse(values[index], 0.0);
    }

    private String text(int index) {
        return (String) requireNonNullElse(values[index], "");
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
