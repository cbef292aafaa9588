package plaza.engine.play;

import io.netty.util.collection.LongObjectHashMap;
import java.util.Collection;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import plaza.engine.client.Cursor;
import plaza.engine.client.Lookahead;

/** The entities of a client's mirror as objects, and their positions between frames. */
final class EntityView {
    private final LongObjectHashMap<Entity> byKey = new LongObjectHashMap<>();
    private final Collection<Entity> all = Collections.unmodifiableCollection(byKey.values());
    private final Listeners listeners;

    EntityView(Listeners listeners) {
        this.listeners = listeners;
    }

    Collection<Entity> all() {
        return all;
    }

    @Nullable
    Entity get(long key) {
        return byKey.get(key);
    }

    /** Takes in a mirror that has passed its checks. */
    void update(Cursor mirror) {
        for (mirror.rewind(); mirror.next(); ) {
            Entity entity = byKey.get(mirror.key());
            if (entity == null) {
                entity = new Entity(mirror);
                byKey.put(entity.key(), entity);
                listeners.enters.post(entity);
            } else {
                entity.update(mirror);
            }
        }
    }

    void remove(long key) {
        Entity entity = byKey.remove(key);
        if (entity != null) {
            entity.leave();
            listeners.leaves.post(entity);
        }
    }

    /** An entity that is about to teleport or to leave stays where it is until that frame's instant. */
    void interpolate(Lookahead lookahead, double teleportMetres, long nowNanos) {
        double progress = lookahead.progressAt(nowNanos);
        Cursor next = lookahead.cursor();
        for (Entity entity : all) {
            if (progress > 0
                    && next.find(entity.key())
                    && !entity.wouldTeleport(next, teleportMetres, lookahead.followsRest())) {
                entity.drawTowards(next, progress);
            } else {
                entity.drawAtServerPosition();
            }
        }
    }
}
