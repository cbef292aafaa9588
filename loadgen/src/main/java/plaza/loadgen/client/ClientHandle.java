package plaza.loadgen.client;

import java.util.List;
import plaza.engine.catalog.CommandType;
import plaza.engine.client.Client;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.ClientView;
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

    public ClientState state() {
        return client.protocol.state();
    }

    public boolean isPaused() {
        return client.protocol.isPaused();
    }

    public boolean speaksPlaza() {
        return client.protocol instanceof PlazaProtocol;
    }

    /** Whether it has all the state that its protocol keeps, which on plaza's is verified too. */
    public boolean isInSync() {
        return speaksPlaza() ? client().isInSync() : view().isReady();
    }

    public ClientView view() {
        return client.protocol.view();
    }

    /** The engine's client, for reading its state and mirror. The run must speak plaza's protocol. */
    public Client client() {
        return ((PlazaProtocol) client.protocol).client();
    }

    public void setPaused(boolean isPaused) {
        client.controls.link().poll(nowNanos);
        client.controls.setPaused(isPaused, nowNanos);
    }

    /** Whether it is connected, and neither paused nor wedged. */
    public boolean canSend() {
        return client.protocol.state() == ClientState.OPEN
                && !client.protocol.isPaused()
                && !client.controls.link().isWedged();
    }

    /** Sends a command with arguments that fit it, or says that it cannot. */
    public boolean send(CommandType type, List<Object> arguments) {
        client.controls.link().poll(nowNanos);
        if (!canSend()) {
            return false;
        }
        client.protocol.send(type.name(), arguments, nowNanos, nowNanos);
        return true;
    }

    /** Sends a message as a bot would, or says that it cannot. */
    public boolean send(Message message) {
        client.controls.link().poll(nowNanos);
        if (!canSend()) {
            return false;
        }
        client.protocol.send(message, nowNanos, nowNanos);
        return true;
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
