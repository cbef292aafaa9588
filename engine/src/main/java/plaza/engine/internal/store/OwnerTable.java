package plaza.engine.internal.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import plaza.engine.rules.Keys;

/** Who owns each entity. It takes no memory until one has an owner. */
final class OwnerTable {
    // Both are by the index of a key.
    private @Nullable Holdings[] owners = {};
    private int[] places = {};

    @Nullable
    Holdings ownerOf(long key) {
        return Keys.index(key) < owners.length ? owners[Keys.index(key)] : null;
    }

    /** Gives an entity that has no owner to one. */
    void add(long key, Holdings owner) {
        int index = Keys.index(key);
        if (index >= owners.length) {
            owners = Arrays.copyOf(owners, 2 * index + 1);
            places = Arrays.copyOf(places, owners.length);
        }
        if (owner.count == owner.keys.length) {
            owner.keys = Arrays.copyOf(owner.keys, 2 * owner.count + 1);
        }
        owners[index] = owner;
        places[index] = owner.count;
        owner.keys[owner.count++] = key;
    }

    /** Leaves an entity with no owner. */
    void remove(long key) {
        Holdings owner = ownerOf(key);
        if (owner != null) {
            int place = places[Keys.index(key)];
            owner.keys[place] = owner.keys[--owner.count];
            places[Keys.index(owner.keys[place])] = place;
            owners[Keys.index(key)] = null;
        }
    }
}
