package plaza.engine.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import plaza.engine.catalog.Field;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.FieldKinds;
import plaza.engine.internal.wire.Utf8;

/** Reads and writes the declared fields of entities, and keeps their values within range. */
public final class FieldAccess {
    private final EntityStore store;
    private final Counters counters;

    FieldAccess(EntityStore store, Counters counters) {
        this.store = store;
        this.counters = counters;
    }

    public void set(long key, Field field, double value) {
        FieldKinds.requireNumber(field);
        write(key, field, Double.doubleToRawLongBits(inRange(field, value)));
    }

    public void set(long key, Field field, long value) {
        if (field.kind() == Field.Kind.INT64) {
            write(key, field, value);
        } else {
            set(key, field, (double) value);
        }
    }

    public void set(long key, Field field, String value) {
        FieldKinds.requireText(field);
        int place = store.placeOf(key);
        Cluster cluster = store.clusterAt(place);
        int slot = EntityStore.slotAt(place);
        byte[] whole = requireNonNull(value, () -> "Field " + field + " was given null. Give it an empty text.")
                .getBytes(UTF_8);
        cluster.setText(slot, store.typeAt(cluster, slot).indexOf(field), Utf8.cut(whole, field));
        cluster.written |= 1L << slot;
        counters.add(Stat.VALUES_CLAMPED, whole.length > field.max() ? 1 : 0);
    }

    public double get(long key, Field field) {
        FieldKinds.requireNumber(field);
        return Double.longBitsToDouble(read(key, field));
    }

    public long getLong(long key, Field field) {
        FieldKinds.requireWhole(field);
        return field.hasRange() ? Math.round(get(key, field)) : read(key, field);
    }

    public String getText(long key, Field field) {
        FieldKinds.requireText(field);
        int place = store.placeOf(key);
        Cluster cluster = store.clusterAt(place);
        int slot = EntityStore.slotAt(place);
        return new String(cluster.text(slot, store.typeAt(cluster, slot).indexOf(field)), UTF_8);
    }

    double inRange(Field field, double value) {
        if (value >= field.min() && value <= field.max()) {
            return value;
        }
        if (Double.isNaN(value)) {
            throw new IllegalArgumentException("Field " + field + " was given NaN.");
        }
        counters.add(Stat.VALUES_CLAMPED);
        return field.clamp(value);
    }

    private void write(long key, Field field, long bits) {
        int place = store.placeOf(key);
        Cluster cluster = store.clusterAt(place);
        int slot = EntityStore.slotAt(place);
        cluster.values[cluster.valueAt(slot, store.typeAt(cluster, slot).indexOf(field))] = bits;
        cluster.written |= 1L << slot;
    }

    private long read(long key, Field field) {
        int place = store.placeOf(key);
        Cluster cluster = store.clusterAt(place);
        int slot = EntityStore.slotAt(place);
        return cluster.code(slot, store.typeAt(cluster, slot).indexOf(field));
    }
}
