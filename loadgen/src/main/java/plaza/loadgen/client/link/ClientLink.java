package plaza.loadgen.client.link;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Catalog;
import plaza.engine.client.Uplink;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.wire.Datagrams;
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
    private Request request = Request.ROOT;
    private long frameGapNanos;
    private @Nullable ImpairedConnection connection;
    private @Nullable ImpairedCall call;
    /** A plaza server paces itself by acks, and one that works keeps far less than this in flight. */
    private long windowBytes = 2L * Catalog.MAX_FRAME_BYTES;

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
        return Math.min(
                call == null ? Long.MAX_VALUE : call.nextDueNanos(),
                connection == null ? Long.MAX_VALUE : connection.nextDueNanos());
    }

    public void poll(long now) {
        nowNanos = now;
        if (call != null) {
            call.poll(now);
        }
        if (connection != null) {
            connection.poll(now);
        }
    }

    /** Bounds what a delay or a narrow link holds each way, for a server that does not pace itself by acks. */
    public void limitInFlight(long bytes) {
        windowBytes = bytes;
    }

    /** Whether so much is waiting to go out that no more should be sent. */
    public boolean isCongested() {
        return connection != null && connection.unsentBytes() > windowBytes;
    }

    /** What the server's URL and the run's headers ask for, as this client has filled them in. */
    public Request request() {
        return request;
    }

    public void setRequest(Request value) {
        request = value;
    }

    /** Makes an HTTP request. The next request, connection or {@link #disconnect} abandons it. */
    public void call(HttpCall request, HttpCall.Listener outcome) {
        abandonCall();
        call = new ImpairedCall(this, dialer, client, request, new DelayQueue(impairment, true, random), outcome);
    }

    @Override
    public void connect() {
        connect(request());
    }

    /** Connects with a path, query and headers of this connection's own. */
    public void connect(Request request) {
        disconnect();
        connection = new ImpairedConnection(this, dialer, client, request, windowBytes);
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
        abandonCall();
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }

    @Override
    public boolean isReliable() {
        return dialer.transport().isReliable();
    }

    private void abandonCall() {
        if (call != null) {
            call.abandon();
            call = null;
        }
    }
}
