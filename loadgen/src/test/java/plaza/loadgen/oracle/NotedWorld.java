package plaza.loadgen.oracle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import plaza.engine.api.Scene;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Space;

/** The oracle's own copy of all that a world has written, in every room. */
final class NotedWorld {
    /** An event that has been sent on this tick, and who is to get it once the tick is over. */
    private record Posting(EventType type, List<Object> values, Predicate<Viewer> audience) {}

    final Space space;
    final boolean mayCutViews;
    final NotedScene main;
    /** The sessions that have been admitted and have not left. */
    final Set<Viewer> present = new LinkedHashSet<>();

    final Map<String, NotedScene> rooms = new HashMap<>();

    private final List<Posting> postings = new ArrayList<>();
    private Entity[] byIndex = new Entity[16];

    NotedWorld(Scene real, Space space, boolean mayCutViews) {
        this.space = space;
        this.mayCutViews = mayCutViews;
        main = new NotedScene(real.room(""), this);
        rooms.put("", main);
    }

    Entity[] living() {
        return Arrays.stream(byIndex).filter(Objects::nonNull).toArray(Entity[]::new);
    }

    /** Null if it is not alive. */
    Entity find(long key) {
        Entity entity = key < 0 ? null : byIndex[Entity.indexOf(key)];
        return entity != null && entity.key == key ? entity : null;
    }

    /** Every index so far is below this. */
    int indexLimit() {
        return byIndex.length;
    }

    void add(Entity entity) {
        int index = Entity.indexOf(entity.key);
        if (index >= byIndex.length) {
            byIndex = Arrays.copyOf(byIndex, index + index / 2);
        }
        if (byIndex[index] != null) {
            throw new AssertionError("Key " + entity.key + " has the index of " + byIndex[index]);
        }
        byIndex[index] = entity;
    }

    void change(long key, UnaryOperator<Entity> change) {
        byIndex[Entity.indexOf(key)] = change.apply(find(key));
    }

    void remove(long key) {
        byIndex[Entity.indexOf(key)] = null;
    }

    void post(EventType type, Object[] values, Predicate<Viewer> audience) {
        postings.add(new Posting(type, List.of(values), audience));
    }

    /** Finds what each session sees and hears on a tick that the world has just finished. */
    void endTick(long tick) {
        Entity[] living = living();
        present.forEach(viewer -> viewer.look(tick, living));
        for (Posting posting : postings) {
            SentEvent event = new SentEvent(tick, posting.type(), posting.values());
            present.stream().filter(posting.audience()).forEach(viewer -> viewer.events.add(event));
        }
        postings.clear();
    }
}
