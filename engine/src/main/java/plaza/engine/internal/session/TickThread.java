package plaza.engine.internal.session;

import org.jspecify.annotations.Nullable;

/** Tells the thread that runs the tick from those that answer logins, once a world has deferred one. */
final class TickThread {
    private volatile @Nullable Thread thread;
    private volatile boolean hasAnotherDecided;

    /** Called by the tick thread as a login is deferred. */
    void watch() {
        thread = Thread.currentThread();
    }

    /** Called before the world is, since a driver need not always tick on the same thread. */
    void enter() {
        if (thread != null) {
            watch();
        }
    }

    /** Stops the likeliest mistakes with a deferred login. Moves and writes of fields are too frequent to be checked. */
    void require() {
        Thread expected = thread;
        if (expected != null && !expected.equals(Thread.currentThread())) {
            throw new IllegalStateException(
                    "Only the tick thread may use a scene or a session. Do this in the code that Admission.accept is given.");
        }
    }

    void noteDecision() {
        if (!Thread.currentThread().equals(thread)) {
            hasAnotherDecided = true;
        }
    }

    boolean hasAnotherDecided() {
        return hasAnotherDecided;
    }
}
