package plaza.loadgen.client.link;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import plaza.engine.client.Uplink;
import plaza.engine.internal.wire.Datagrams;
import plaza.loadgen.spec.endpoint.Request;
import plaza.loadgen.spec.workload.Impairment;

/** A client's connections, one after another. Call {@link #poll} with the time before connecting or sending. */
public final class ClientLink implements Uplink {
    /** What happens on the link. */
    public interface Listener {
        void onConnected(long nowNanos);

        void onMessage(byte[] bytes, int offset, int length, long nowNanos);

        void onDisconnected(String reason, long nowNanos);

        /** A message is about to go out. */
        void onSending(byte[] bytes, int length);

        /** Whether a slow reader spends time on this message. */
        boolean isFrame(byte[] bytes, int offset, int length);

        /** The socket has reported something, so what is due may have changed. */
        void onActivity(long nowNanos);
    }

    long nowNanos;

    @SuppressWarnings("NullAway.Init") // The listener is made after its link, and before any connection.
    Listener listener;

    private final int client;
    private final Dialer dialer;

    private final RandomGenerator random;
    private final Datagrams scratch;
    private Impairment impairment;
    private long frameGapNanos;
    private @Nullable ImpairedConnection connection;

    /** Takes a scratch space that all the links of one thread share. */
    public ClientLink(int client, Dialer dialer, Impairment impairment, RandomGenerator random, Datagrams scratch) {
        this.client = client;
        this.dialer = dialer;
        this.impairment = impairment;
        this.random = random;
        this.scratch = scratch;
    }

    public void setListener(Listener value) {
        listener = value;
    }

    public void impair(Impairment value) {
        impairment = value;
        if (connection != null) {
            connection.impair(value, random);
        }
    }

    /** Sets the time that reading a frame takes: 0 for a healthy reader, and {@link Long#MAX_VALUE} for a wedged one. */
    public void pace(long gapNanos) {
        frameGapNanos = gapNanos;
        if (connection != null) {
            connection.pace(gapNanos);
        }
    }

    public boolean isWedged() {
        return frameGapNanos == Long.MAX_VALUE;
    }

    public long nextDueNanos() {
        return connection == null ? Long.MAX_VALUE : connection.nextDueNanos();
    }

    public void poll(long now) {
        nowNanos = now;
        if (connection != null) {
            connection.poll(now);
        }
    }

    @Override
    public void connect() {
        connect(dialer.request());
    }

    /** Connects with a path, query and headers of this connection's own. */
    public void connect(Request request) {
        disconnect();
        connection = new ImpairedConnection(this, dialer, client, request);
        connection.impair(impairment, random);
        connection.pace(frameGapNanos);
    }

    @Override
    public void send(byte[] bytes, int length) {
        listener.onSending(bytes, length);
        if (connection != null) {
            connection.send(bytes, length, scratch);
        }
    }

    @Override
    public void disconnect() {
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }

    @Override
    public boolean isReliable() {
        return dialer.transport().isReliable();
    }
}
