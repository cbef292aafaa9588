package plaza.engine.internal.session;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Hello;
import plaza.engine.options.EngineOptions;

/** Connections that have not said HELLO yet. */
final class HandshakeQueue {
    /** Admits a connection, or closes it. */
    interface HelloHandler {
        void onHello(PendingConnection pending, Hello hello, PendingInput input);
    }

    private record Waiting(PendingConnection pending, long deadlineTick) {}

    private final SessionPolicy policy;
    /** Room for every session to join at once, and some more to be told why they cannot. */
    private final int capacity;

    private final Queue<PendingConnection> accepted = new ConcurrentLinkedQueue<>();
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private final ClosedLog log;

    HandshakeQueue(SessionContext context, ClosedLog log) {
        this.policy = context.policy();
        this.capacity = context.options().get(EngineOptions.MAX_SESSIONS) + 1024;
        this.log = log;
    }

    /** The one method that any thread may call. */
    void accept(PendingConnection pending) {
        accepted.add(pending);
    }

    void serve(long tick, PendingInput input, HelloHandler helloHandler) {
        for (PendingConnection pending = accepted.poll(); pending != null; pending = accepted.poll()) {
            waiting.add(new Waiting(pending, tick + policy.helloTicks()));
        }
        for (int left = waiting.size(); left > 0; left--) {
            Waiting next = waiting.remove();
            boolean hasInput = next.pending().inbox().collect(input);
            if (hasInput && input.ending != null) {
                turnAway(next.pending(), input.ending);
            } else if (hasInput && input.hello != null) {
                helloHandler.onHello(next.pending(), input.hello, input);
            } else if (tick >= next.deadlineTick()) {
                turnAway(next.pending(), new Close(Close.NO_HELLO, "no HELLO came within 5 s"));
            } else if (waiting.size() >= capacity) {
                turnAway(next.pending(), new Close(Close.TRY_AGAIN_LATER, "too many connections await their HELLO"));
            } else {
                waiting.add(next);
            }
        }
    }

    void turnAway(PendingConnection pending, Close close) {
        pending.close(close);
        log.count(close);
    }

    void closeAll(Close close) {
        waiting.forEach(each -> turnAway(each.pending(), close));
        waiting.clear();
        for (PendingConnection pending = accepted.poll(); pending != null; pending = accepted.poll()) {
            turnAway(pending, close);
        }
    }
}
