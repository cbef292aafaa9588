package plaza.engine.internal.interest;

import java.util.ArrayList;
import java.util.List;
import plaza.engine.internal.store.EntityStore;

/** The observers that follow an entity. They keep up with it even while their session is parked or away. */
public final class FollowingObservers {
    private final List<ObserverShape> observers = new ArrayList<>();

    /** Moves each to where its entity is now, and forgets those that follow no more. */
    public void catchUp(EntityStore store) {
        int kept = 0;
        for (int i = 0; i < observers.size(); i++) {
            if (observers.get(i).catchUpWithFollowed(store)) {
                observers.set(kept++, observers.get(i));
            }
        }
        while (observers.size() > kept) {
            observers.remove(observers.size() - 1);
        }
    }

    void add(ObserverShape observer) {
        observers.add(observer);
    }
}
