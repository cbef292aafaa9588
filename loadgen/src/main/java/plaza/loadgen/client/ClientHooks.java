package plaza.loadgen.client;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.ClientSettings;
import plaza.loadgen.client.behaviour.ReplayScript;
import plaza.loadgen.client.recording.ClientRecorder;
import plaza.loadgen.client.recording.MessageRedactor;

/** Lets a caller listen to, record or script each client of a run. */
public interface ClientHooks {
    ClientHooks NONE = (id, client, meter) -> meter;

    /** Gives the listener for a client of plaza's protocol. It must pass everything on to the meter. */
    ClientListener follow(int id, Supplier<Client> client, ClientListener meter);

    /** What a client of plaza's protocol is to use in place of the settings that its workload gives it. */
    default ClientSettings settings(int id, ClientSettings usual) {
        return usual;
    }

    /** Throws if its scripts cannot run in a world of this schema. */
    default void check(Schema schema) {}

    /** Where to name the run's secrets before it starts, if its messages are recorded. */
    default Optional<MessageRedactor> redactor() {
        return Optional.empty();
    }

    /** Where a client's events are recorded. */
    default ClientRecorder recorder(int id) {
        return ClientRecorder.NONE;
    }

    /** Where a simulation notes how long its deferred logins wait, and where a replay finds how long they must. */
    default LoginWaits loginWaits() {
        return new LoginWaits();
    }

    /** How many clients are there at once at the most, if they follow scripts and not the workload's stages. */
    default OptionalInt mostAtOnce() {
        return OptionalInt.empty();
    }

    /** What a client is to do in place of its schedule and its cohort's faults and commands, if anything. */
    default @Nullable ReplayScript script(int id) {
        return null;
    }
}
