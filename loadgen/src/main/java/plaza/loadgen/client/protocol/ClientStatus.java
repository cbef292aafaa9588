package plaza.loadgen.client.protocol;

import plaza.loadgen.client.meter.ClientMeter;

/** Where a client stands, be it live or replayed. */
public interface ClientStatus {
    ClientMeter meter();

    ClientState state();

    boolean isPaused();
}
