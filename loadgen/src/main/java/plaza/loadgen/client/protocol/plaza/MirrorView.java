package plaza.loadgen.client.protocol.plaza;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.EntityType;
import plaza.engine.client.Client;
import plaza.engine.client.Cursor;
import plaza.engine.client.Mirror;
import plaza.engine.internal.support.text.Names;
import plaza.engine.rules.Keys;
import plaza.loadgen.api.Entity;
import plaza.loadgen.client.protocol.ClientView;

/** A client's mirror, read by the names of its types and fields. */
final class MirrorView implements ClientView {
    private final Client client;

    // Each welcome brings a new mirror.
    private @Nullable Mirror mirror;
    private @Nullable Cursor cursor;

    /** Whether the last frame left entities to come, or a drift has dropped one since. The avatar may be among them. */
    boolean mayLackAvatar;

    MirrorView(Client client) {
        this.client = client;
    }

    @Override
    public boolean isReady() {
        return client.isInSync() && (!mayLackAvatar || client.avatar() == Keys.NONE || contains(client.avatar()));
    }

    @Override
    public Optional<Entity> avatar() {
        return entity(client.avatar());
    }

    @Override
    public Optional<Entity> entity(long key) {
        return contains(key) ? Optional.of(new MirrorEntity(this, key)) : Optional.empty();
    }

    @Override
    public List<Entity> entities(String typeName) {
        EntityType type = typeNamed(typeName);
        List<Entity> found = new ArrayList<>();
        for (Cursor each = client.mirror().cursor(); each.next(); ) {
            if (each.type().equals(type)) {
                found.add(new MirrorEntity(this, each.key()));
            }
        }
        return found;
    }

    @Override
    public Optional<Entity> nearest(String typeName, Predicate<? super Entity> test) {
        EntityType type = typeNamed(typeName);
        long avatar = client.avatar();
        if (!contains(avatar)) {
            return Optional.empty();
        }
        double x = at(avatar).x();
        double y = at(avatar).y();
        Entity nearest = null;
        double leastSquare = Double.POSITIVE_INFINITY;
        // The test may read the mirror too, so the search has a cursor of its own.
        for (Cursor each = client.mirror().cursor(); each.nextNearer(x, y, leastSquare); ) {
            if (each.key() != avatar && each.type().equals(type)) {
                Entity candidate = new MirrorEntity(this, each.key());
                if (test.test(candidate)) {
                    double dx = each.x() - x;
                    double dy = each.y() - y;
                    nearest = candidate;
                    leastSquare = dx * dx + dy * dy;
                }
            }
        }
        return Optional.ofNullable(nearest);
    }

    boolean contains(long key) {
        return key >= 0 && client.mirror().contains(key);
    }

    /** A cursor at an entity, which is valid until the next call. */
    Cursor at(long key) {
        if (cursor == null || mirror != client.mirror()) {
            mirror = client.mirror();
            cursor = mirror.cursor();
        }
        if (!cursor.find(key)) {
            throw new IllegalStateException("Entity " + key + " has gone out of view. Check it with isInView().");
        }
        return cursor;
    }

    private EntityType typeNamed(String name) {
        return Names.find("entity type", name, client.catalog().schema().entityTypes(), EntityType::name);
    }
}
