package plaza.engine.internal.store;

import java.util.ArrayList;
import java.util.List;
import plaza.engine.api.Scene;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.collections.Bits;
import plaza.engine.internal.support.collections.LongRing;

/** The scene that the application writes to. */
public final class EntityStore implements Scene {
    private final Schema schema;
    private final Field xAxis;
    private final Field yAxis;
    private final int valuesPerSlot;
    private final Grid grid;
    private final KeyTable keys;
    private final Counters counters;
    private final List<Cluster> touched = new ArrayList<>();
    /** Keys that moved out of their cell. They change cluster once, when the application has finished. */
    private final LongRing strays = new LongRing();

    private final Bits vacatedClusters = new Bits();
    private long tick;

    public EntityStore(Schema schema, double cellMetres, long quarantineTicks, Counters counters) {
        this.schema = schema;
        this.xAxis = schema.space().x();
        this.yAxis = schema.space().y();
        this.valuesPerSlot = schema.entityTypes().stream()
                .mapToInt(type -> type.fields().size())
                .max()
                .orElseThrow();
        this.grid = new Grid(schema.space(), cellMetres, valuesPerSlot);
        this.keys = new KeyTable(quarantineTicks);
        this.counters = counters;
    }

    public Grid grid() {
        return grid;
    }

    public KeyTable keys() {
        return keys;
    }

    /** The ids of the clusters that lost a member this tick. */
    public Bits vacatedClusters() {
        return vacatedClusters;
    }

    /** Forgets what the last tick did, and starts the next. */
    public void beginTick() {
        for (int i = 0; i < touched.size(); i++) {
            Cluster cluster = touched.get(i);
            cluster.departed = 0;
            cluster.arrived = 0;
            cluster.moved = 0;
            cluster.stepMetres = 0;
            cluster.isTouched = false;
            if (cluster.occupied == 0) {
                grid.close(cluster);
            }
        }
        touched.clear();
        grid.opened().clear();
        vacatedClusters.clear();
        tick++;
    }

    /** Settles the application's writes, after which every entity is in a cluster of its own cell. */
    public void commit() {
        while (!strays.isEmpty()) {
            rehome(strays.removeFirst());
        }
        for (int i = 0; i < touched.size(); i++) {
            touched.get(i).travelMetres += touched.get(i).stepMetres;
        }
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public double tickSeconds() {
        return 1.0 / schema.tickRateHz();
    }

    @Override
    public long spawn(EntityType type, double x, double y) {
        int typeIndex = schema.entityTypes().indexOf(type);
        if (typeIndex < 0) {
            throw new IllegalArgumentException(
                    "Entity type " + type.name() + " is not in the schema. Add it in declare().");
        }
        double insideX = inRange(xAxis, x);
        double insideY = inRange(yAxis, y);
        long key = keys.allocate(tick);
        Cluster cluster = grid.withRoom(insideX, insideY);
        int slot = Long.numberOfTrailingZeros(cluster.free());
        occupy(cluster, slot, key, typeIndex, insideX, insideY);
        for (int field = 0; field < type.fields().size(); field++) {
            cluster.values[cluster.valueAt(slot, field)] =
                    type.fields().get(field).clamp(0);
        }
        return key;
    }

    @Override
    public void despawn(long key) {
        int place = placeOf(key);
        vacate(clusterAt(place), slotAt(place));
        keys.release(key, tick);
    }

    @Override
    public boolean isAlive(long key) {
        return keys.placeOf(key) != KeyTable.NOWHERE;
    }

    @Override
    public int entityCount() {
        return keys.liveCount();
    }

    @Override
    public void moveTo(long key, double x, double y) {
        int place = placeOf(key);
        Cluster cluster = clusterAt(place);
        int slot = slotAt(place);
        double insideX = inRange(xAxis, x);
        double insideY = inRange(yAxis, y);
        double step = Math.sqrt(cluster.distanceSquared(slot, insideX, insideY));
        if ((cluster.moved >>> slot & 1) != 0) {
            cluster.stepMetres += step;
        } else if (step > cluster.stepMetres) {
            cluster.stepMetres = step;
        }
        cluster.positions[2 * slot] = insideX;
        cluster.positions[2 * slot + 1] = insideY;
        cluster.moved |= 1L << slot;
        cluster.written |= 1L << slot;
        touch(cluster);
        if (!grid.isInCellOf(cluster, insideX, insideY)) {
            strays.add(key);
        }
    }

    @Override
    public double x(long key) {
        int place = placeOf(key);
        return clusterAt(place).x(slotAt(place));
    }

    @Override
    public double y(long key) {
        int place = placeOf(key);
        return clusterAt(place).y(slotAt(place));
    }

    @Override
    public void set(long key, Field field, double value) {
        int place = placeOf(key);
        Cluster cluster = clusterAt(place);
        cluster.values[valueAt(cluster, slotAt(place), field)] = inRange(field, value);
        cluster.written |= 1L << slotAt(place);
    }

    @Override
    public double get(long key, Field field) {
        int place = placeOf(key);
        Cluster cluster = clusterAt(place);
        return cluster.values[valueAt(cluster, slotAt(place), field)];
    }

    public Cluster clusterAt(int place) {
        return grid.cluster(place >>> 6);
    }

    public static int slotAt(int place) {
        return place & (Cluster.SLOTS - 1);
    }

    private void rehome(long key) {
        int place = keys.placeOf(key);
        if (place == KeyTable.NOWHERE) {
            return;
        }
        Cluster from = clusterAt(place);
        int slot = slotAt(place);
        if (!grid.isInCellOf(from, from.x(slot), from.y(slot))) {
            Cluster to = grid.withRoom(from.x(slot), from.y(slot));
            // Newborn entities fill a cluster from below and travellers from above, so those that move share cache
            // lines.
            int newSlot = Cluster.SLOTS - 1 - Long.numberOfLeadingZeros(to.free());
            occupy(to, newSlot, key, from.type(slot), from.x(slot), from.y(slot));
            System.arraycopy(from.values, from.valueAt(slot, 0), to.values, to.valueAt(newSlot, 0), valuesPerSlot);
            vacate(from, slot);
        }
    }

    private void occupy(Cluster cluster, int slot, long key, int type, double x, double y) {
        cluster.occupied |= 1L << slot;
        cluster.arrived |= 1L << slot;
        cluster.unprojected |= 1L << slot;
        cluster.keys[slot] = key;
        cluster.types[slot] = (byte) type;
        cluster.positions[2 * slot] = x;
        cluster.positions[2 * slot + 1] = y;
        keys.put(key, cluster.id() << 6 | slot);
        touch(cluster);
    }

    private void vacate(Cluster cluster, int slot) {
        cluster.occupied &= ~(1L << slot);
        cluster.arrived &= ~(1L << slot);
        cluster.departed |= 1L << slot;
        vacatedClusters.set(cluster.id());
        touch(cluster);
    }

    private void touch(Cluster cluster) {
        if (!cluster.isTouched) {
            cluster.isTouched = true;
            touched.add(cluster);
        }
    }

    private int valueAt(Cluster cluster, int slot, Field field) {
        return cluster.valueAt(
                slot, schema.entityTypes().get(cluster.type(slot)).indexOf(field));
    }

    private int placeOf(long key) {
        int place = keys.placeOf(key);
        if (place == KeyTable.NOWHERE) {
            throw new IllegalArgumentException("Key " + key + " names no living entity. Check it with Scene.isAlive.");
        }
        return place;
    }

    private double inRange(Field field, double value) {
        if (value >= field.min() && value <= field.max()) {
            return value;
        }
        if (Double.isNaN(value)) {
            throw new IllegalArgumentException("Field " + field + " was given NaN.");
        }
        counters.add(Stat.VALUES_CLAMPED);
        return field.clamp(value);
    }
}
