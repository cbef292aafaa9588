package plaza.loadgen.client;

import plaza.engine.client.Client;
import plaza.loadgen.client.protocol.plaza.PlazaProtocol;
import plaza.loadgen.spec.workload.Impairment;

/** One client, for whoever steers a run by hand. It is valid only during {@link ClientGroup#forEachClient}. */
public final class ClientHandle {
    private final SyntheticClient client;
    private final long nowNanos;

    ClientHandle(SyntheticClient client, long nowNanos) {
        this.client = client;
        this.nowNanos = nowNanos;
    }

    public int id() {
        return client.id;
    }

    public String cohort() {
        return client.cohort;
    }

    /** The engine's client, for reading its state and mirror. The run must speak plaza's protocol. */
    public Client client() {
        return ((PlazaProtocol) client.protocol).client();
    }

    public void setPaused(boolean isPaused) {
        client.controls.link().poll(nowNanos);
        client.controls.setPaused(isPaused, nowNanos);
    }

    /** Replaces all that its link does. */
    public void impair(Impairment impairment) {
        client.controls.link().impair(impairment);
    }

    /** Has it leave for good. */
    public void dismiss() {
        client.dismiss(nowNanos);
    }
}
