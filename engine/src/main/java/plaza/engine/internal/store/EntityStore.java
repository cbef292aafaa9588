package plaza.engine.internal.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.Session;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.support.CacheWarmer;
import plaza.engine.internal.support.collections.Bits;
import plaza.engine.internal.support.collections.LongRing;

/** The entities of every room, and what this tick has done to them. */
public final class EntityStore {
    private final Schema schema;
    private final Field xAxis;
    private final Field yAxis;
    private final Grid grid;
    private final KeyTable keys;
    private final FieldAccess fields;
    private final OwnerTable owners = new OwnerTable();
    private final List<Cluster> touched = new ArrayList<>();
    private final List<Cluster> lastMoved = new ArrayList<>();
    private final CacheWarmer warmer = new CacheWarmer();
    /** Keys that moved out of their cell. They change cluster once, when the application has finished. */
    private final LongRing strays = new LongRing();

    private final Bits vacatedClusters = new Bits();
    private final LongRing spareRoomIds = new LongRing();
    private int roomIdCount;
    private long tick;
    /** The first tick whose frames can show a write made now. After a tick's frames, that is the next one. */
    private long openTick;

    public EntityStore(Schema schema, double cellMetres, long quarantineTicks, Counters counters) {
        this.schema = schema;
        this.xAxis = schema.space().x();
        this.yAxis = schema.space().y();
        int valuesPerSlot = schema.entityTypes().stream()
                .mapToInt(type -> type.fields().size())
                .max()
                .orElseThrow();
        this.grid = new Grid(schema.space(), cellMetres, valuesPerSlot);
        this.keys = new KeyTable(quarantineTicks);
        this.fields = new FieldAccess(this, counters);
    }

    public Grid grid() {
        return grid;
    }

    public KeyTable keys() {
        return keys;
    }

    public FieldAccess fields() {
        return fields;
    }

    /** The ids of the clusters that lost a member this tick. */
    public Bits vacatedClusters() {
        return vacatedClusters;
    }

    public long tick() {
        return tick;
    }

    public void beginTick() {
        tick++;
        // What moved in the last tick is likely to move in this one.
        long sum = 0;
        for (int i = 0; i < lastMoved.size(); i++) {
            sum += lastMoved.get(i).warm();
        }
        warmer.keep(sum);
        lastMoved.clear();
    }

    /** Settles the application's writes, after which every entity is in a cluster of its own cell. */
    public void commit() {
        rehomeStrays();
        for (int i = 0; i < touched.size(); i++) {
            touched.get(i).travelMetres += touched.get(i).stepMetres;
        }
    }

    /** Forgets what this tick did, once its frames are made. Whatever is written from now on belongs to the next. */
    public void endTick() {
        for (int i = 0; i < touched.size(); i++) {
            Cluster cluster = touched.get(i);
            if (cluster.moved != 0) {
                lastMoved.add(cluster);
            }
            cluster.departed = 0;
            cluster.arrived = 0;
            cluster.moved = 0;
            cluster.stepMetres = 0;
            cluster.isTouched = false;
            cluster.room.opened().clear();
            if (cluster.occupied == 0) {
                cluster.room.close(cluster);
            }
        }
        touched.clear();
        vacatedClusters.clear();
        openTick = tick + 1;
    }

    public RoomGrid openRoom() {
        return new RoomGrid(grid, spareRoomIds.isEmpty() ? roomIdCount++ : (int) spareRoomIds.removeFirst());
    }

    /** Despawns everything in a room that will not be used again. */
    public void closeRoom(RoomGrid room) {
        for (Cluster cluster : room.clusters()) {
            while (cluster.occupied != 0) {
                despawn(cluster.key(Long.numberOfTrailingZeros(cluster.occupied)));
            }
        }
        spareRoomIds.add(room.id());
    }

    /** Whether there has ever been a room besides the main one. */
    public boolean hasHadRooms() {
        return roomIdCount > 1;
    }

    public long spawn(RoomGrid room, EntityType type, double x, double y) {
        int typeIndex = schema.entityTypes().indexOf(type);
        if (typeIndex < 0) {
            throw new IllegalArgumentException(
                    "Entity type " + type.name() + " is not in the schema. Add it in declare().");
        }
        double insideX = fields.inRange(xAxis, x);
        double insideY = fields.inRange(yAxis, y);
        long key = keys.allocate(tick);
        Cluster cluster = room.freeClusterAt(insideX, insideY);
        int slot = Long.numberOfTrailingZeros(cluster.free());
        occupy(cluster, slot, key, typeIndex, insideX, insideY);
        for (int field = 0; field < type.fields().size(); field++) {
            cluster.values[cluster.valueAt(slot, field)] =
                    Double.doubleToRawLongBits(type.fields().get(field).clamp(0));
        }
        room.entityCount++;
        return key;
    }

    public void despawn(long key) {
        int place = placeOf(key);
        clusterAt(place).room.entityCount--;
        vacate(clusterAt(place), slotAt(place));
        owners.remove(key);
        keys.release(key, tick);
    }

    public boolean isAlive(long key) {
        return keys.placeOf(key) != KeyTable.NOWHERE;
    }

    public int entityCount() {
        return keys.liveCount();
    }

    public EntityType type(long key) {
        int place = placeOf(key);
        return typeAt(clusterAt(place), slotAt(place));
    }

    public void moveTo(long key, double x, double y) {
        int place = placeOf(key);
        Cluster cluster = clusterAt(place);
        int slot = slotAt(place);
        double insideX = fields.inRange(xAxis, x);
        double insideY = fields.inRange(yAxis, y);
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

    public double x(long key) {
        int place = placeOf(key);
        return clusterAt(place).x(slotAt(place));
    }

    public double y(long key) {
        int place = placeOf(key);
        return clusterAt(place).y(slotAt(place));
    }

    public void setTeams(long key, long teams) {
        int place = placeOf(key);
        Cluster cluster = clusterAt(place);
        if (cluster.teams(slotAt(place)) != teams) {
            cluster.setTeams(slotAt(place), teams);
            cluster.arrived |= 1L << slotAt(place);
            touch(cluster);
        }
    }

    public void setAlwaysVisible(long key, boolean isOn) {
        int place = placeOf(key);
        Cluster from = clusterAt(place);
        int slot = slotAt(place);
        if (from.isEverywhere() != isOn) {
            migrate(
                    from,
                    slot,
                    isOn ? from.room.freeAlwaysVisibleCluster() : from.room.freeClusterAt(from.x(slot), from.y(slot)));
        }
    }

    public void setOwner(long key, @Nullable Holdings owner) {
        boolean hasPrivateFields = type(key).fields().stream().anyMatch(Field::isOwnerOnly);
        Holdings former = owners.ownerOf(key);
        if (former == owner) {
            return;
        }
        owners.remove(key);
        if (former != null && hasPrivateFields) {
            former.noteTransfer(key, openTick);
        }
        if (owner != null) {
            owners.add(key, owner);
        }
        if (owner != null && hasPrivateFields) {
            owner.noteTransfer(key, openTick);
        }
    }

    public Optional<Session> owner(long key) {
        placeOf(key);
        return Optional.ofNullable(owners.ownerOf(key)).map(holdings -> holdings.session);
    }

    /** Leaves every entity of a session that has ended with no owner. */
    public void disown(Holdings owner) {
        while (owner.count > 0) {
            owners.remove(owner.keys[0]);
        }
    }

    public Cluster clusterAt(int place) {
        return grid.cluster(place >>> 6);
    }

    public static int slotAt(int place) {
        return place & (Cluster.SLOTS - 1);
    }

    EntityType typeAt(Cluster cluster, int slot) {
        return schema.entityTypes().get(cluster.type(slot));
    }

    int placeOf(long key) {
        int place = keys.placeOf(key);
        if (place == KeyTable.NOWHERE) {
            throw new IllegalArgumentException("Key " + key + " names no living entity. Check it with Scene.isAlive.");
        }
        return place;
    }

    void rehomeStrays() {
        while (!strays.isEmpty()) {
            int place = keys.placeOf(strays.removeFirst());
            if (place != KeyTable.NOWHERE) {
                rehome(clusterAt(place), slotAt(place));
            }
        }
    }

    private void rehome(Cluster from, int slot) {
        if (!grid.isInCellOf(from, from.x(slot), from.y(slot))) {
            migrate(from, slot, from.room.freeClusterAt(from.x(slot), from.y(slot)));
        }
    }

    private void migrate(Cluster from, int slot, Cluster to) {
        // Newborn entities fill a cluster from below and travellers from above, so those that move share cache lines.
        int newSlot = Cluster.SLOTS - 1 - Long.numberOfLeadingZeros(to.free());
        occupy(to, newSlot, from.key(slot), from.type(slot), from.x(slot), from.y(slot));
        to.copyFrom(from, slot, newSlot);
        vacate(from, slot);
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
        cluster.wipe(slot);
        vacatedClusters.set(cluster.id());
        touch(cluster);
    }

    private void touch(Cluster cluster) {
        if (!cluster.isTouched) {
            cluster.isTouched = true;
            touched.add(cluster);
        }
    }
}
