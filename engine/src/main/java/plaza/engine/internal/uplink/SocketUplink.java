package plaza.engine.internal.uplink;

import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;

/** An uplink over real sockets, one after another. Its subclasses open them, and none of their calls blocks. */
public abstract class SocketUplink implements PolledUplink {
    /** Each connection has a queue of its own, so that nothing of an old one is heard. */
    private ArrivalQueue arrivals = new ArrivalQueue();

    /** An uplink for the target's transport. */
    public static SocketUplink to(Target target, Trust trust) {
        return target.transport().isWebSocket() ? new WebSocketUplink(target, trust) : new ChannelUplink(target);
    }

    /** Starts to open a socket, which reports to this queue. */
    abstract void open(ArrivalQueue queue);

    /** Ends the socket, after what has been sent. */
    abstract void hangUp();

    @Override
    public final void connect() {
        arrivals = new ArrivalQueue();
        open(arrivals);
    }

    @Override
    public final void disconnect() {
        arrivals = new ArrivalQueue();
        hangUp();
    }

    @Override
    public final long nowNanos() {
        return System.nanoTime();
    }

    @Override
    public final @Nullable Arrival poll() {
        return arrivals.poll();
    }

    @Override
    public final @Nullable Arrival await(long deadlineNanos) {
        return arrivals.await(deadlineNanos);
    }
}
