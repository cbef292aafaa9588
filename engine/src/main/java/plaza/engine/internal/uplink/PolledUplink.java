package plaza.engine.internal.uplink;

import org.jspecify.annotations.Nullable;
import plaza.engine.client.Uplink;

/** An uplink that keeps what arrives until it is asked, and has the clock that stamps it. */
public interface PolledUplink extends Uplink {
    long nowNanos();

    /** The oldest arrival of the present connection, or null. */
    @Nullable
    Arrival poll();

    /** The same, but gives it until a deadline to come. */
    @Nullable
    Arrival await(long deadlineNanos);

    /** Frees what it holds. It connects no more. */
    void close();
}
