package plaza.loadgen.client.link;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import plaza.engine.client.Uplink;
import plaza.engine.internal.wire.Datagrams;
import plaza.loadgen.spec.workload.Impairment;

/** A client's connections, one after another. Its owner sets the time with {@link #poll} before it uses the client. */
public final class ClientLink implements Uplink {
    /** Whoever the link belongs to. */
    public interface Receiver {
        void onConnected(long nowNanos);

        void onMessage(byte[] bytes, int offset, int length, long nowNanos);

        void onDisconnected(String reason, long nowNanos);

        /** The socket has reported something, so what is due may have changed. */
        void onActivity(long nowNanos);
    }

    long nowNanos;

    private final int client;
    private final Dialer dialer;
    private final Receiver receiver;
    private final RandomGenerator random;
    private final Datagrams scratch;
    private Impairment impairment;
    private long frameGapNanos;
    private @Nullable ImpairedConnection line;

    /** Takes a scratch space that all the links of one thread share. */
    public ClientLink(
            int client,
            Dialer dialer,
            Impairment impairment,
            RandomGenerator random,
            Datagrams scratch,
            Receiver receiver) {
        this.client = client;
        this.dialer = dialer;
        this.impairment = impairment;
        this.random = random;
        this.scratch = scratch;
        this.receiver = receiver;
    }

    public void impair(Impairment value) {
        impairment = value;
        if (line != null) {
            line.impair(value, random);
        }
    }

    /** Sets the time that reading a frame takes: 0 for a healthy reader, and {@link Long#MAX_VALUE} for a wedged one. */
    public void pace(long gapNanos) {
        frameGapNanos = gapNanos;
        if (line != null) {
            line.pace(gapNanos);
        }
    }

    public boolean isWedged() {
        return frameGapNanos == Long.MAX_VALUE;
    }

    public long nextDueNanos() {
        return line == null ? Long.MAX_VALUE : line.nextDueNanos();
    }

    public void poll(long now) {
        nowNanos = now;
        if (line != null) {
            line.poll(now);
        }
    }

    @Override
    public void connect() {
        disconnect();
        line = new ImpairedConnection(this, dialer, client);
        line.impair(impairment, random);
        line.pace(frameGapNanos);
    }

    @Override
    public void send(byte[] bytes, int length) {
        if (line != null) {
            line.send(bytes, length, scratch);
        }
    }

    @Override
    public void disconnect() {
        if (line != null) {
            line.close();
            line = null;
        }
    }

    @Override
    public boolean isReliable() {
        return dialer.transport().isReliable();
    }

    Receiver receiver() {
        return receiver;
    }

    void onActivity() {
        receiver.onActivity(nowNanos);
    }
}
