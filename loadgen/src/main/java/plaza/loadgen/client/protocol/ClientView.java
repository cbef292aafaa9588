package plaza.loadgen.client.protocol;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import plaza.loadgen.api.Entity;
import plaza.loadgen.api.Message;

/** What a client knows of the server's state, as a bot reads it. A protocol overrides the parts that it has. */
public interface ClientView {
    /** For a protocol that only passes messages. */
    ClientView NONE = new ClientView() {};

    /** Whether it can be acted on. It cannot before the first state has come, nor while that is being sent again. */
    default boolean isReady() {
        return true;
    }

    default Optional<Entity> avatar() {
        return Optional.empty();
    }

    default Optional<Entity> entity(long key) {
        return Optional.empty();
    }

    default List<Entity> entities(String type) {
        return List.of();
    }

    /** The entity that is nearest to the avatar, of those others that have this type and pass the test. */
    default Optional<Entity> nearest(String type, Predicate<? super Entity> test) {
        return Optional.empty();
    }

    /** A tree of state, which may be a live view and need not be a copy. */
    default Message state() {
        return Message.of(Map.of());
    }
}
