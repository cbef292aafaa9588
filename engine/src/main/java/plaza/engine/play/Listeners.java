package plaza.engine.play;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * The game's listeners, and the news that waits for them. They are called only between the state machine's steps, so
 * one that throws, sends or closes cannot leave it half way through a frame.
 */
final class Listeners {
    final Topic<Boolean> welcomes = new Topic<>();
    final Topic<Entity> enters = new Topic<>();
    final Topic<Entity> leaves = new Topic<>();
    final Topic<Values> events = new Topic<>();
    final Topic<Long> missedEvents = new Topic<>();
    final Topic<Disconnection> disconnections = new Topic<>();

    /** Emptied after each step, so it holds no more than one step brings. */
    private final Deque<Runnable> waiting = new ArrayDeque<>();

    /** One kind of news. */
    final class Topic<T> {
        private final List<Consumer<T>> listeners = new ArrayList<>();

        /** Gives what removes the listener, from when it hears nothing, not even the news that waits. */
        Runnable listen(Consumer<? super T> listener) {
            Consumer<T> registered = listener::accept;
            listeners.add(registered);
            return () -> listeners.remove(registered);
        }

        void post(T news) {
            listeners.forEach(listener -> waiting.add(() -> {
                if (listeners.contains(listener)) {
                    listener.accept(news);
                }
            }));
        }
    }

    void callAll() {
        while (!waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    void discardWaiting() {
        waiting.clear();
    }
}
