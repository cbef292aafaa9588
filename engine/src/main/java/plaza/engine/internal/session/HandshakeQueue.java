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
    interface Door {
        void onHello(PendingConnection arrival, Hello hello, PendingInput mail);
    }

    private record Waiting(PendingConnection arrival, long deadlineTick) {}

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
    void accept(PendingConnection arrival) {
        accepted.add(arrival);
    }

    void serve(long tick, PendingInput mail, Door door) {
        for (PendingConnection arrival = accepted.poll(); arrival != null; arrival = accepted.poll()) {
            waiting.add(new Waiting(arrival, tick + policy.helloTicks()));
        }
        for (int left = waiting.size(); left > 0; left--) {
            Waiting next = waiting.remove();
            boolean hasMail = next.arrival().connection().collect(mail);
            if (hasMail && mail.ending != null) {
                turnAway(next.arrival(), mail.ending);
            } else if (hasMail && mail.hello != null) {
                door.onHello(next.arrival(), mail.hello, mail);
            } else if (tick >= next.deadlineTick()) {
                turnAway(next.arrival(), new Close(Close.NO_HELLO, "no HELLO came within 5 s"));
            } else if (waiting.size() >= capacity) {
                turnAway(next.arrival(), new Close(Close.TRY_AGAIN_LATER, "too many connections await their HELLO"));
            } else {
                waiting.add(next);
            }
        }
    }

    void turnAway(PendingConnection arrival, Close close) {
        arrival.close(close);
        log.count(close);
    }

    void closeAll(Close close) {
        waiting.forEach(each -> turnAway(each.arrival(), close));
        waiting.clear();
        for (PendingConnection arrival = accepted.poll(); arrival != null; arrival = accepted.poll()) {
            turnAway(arrival, close);
        }
    }
}
