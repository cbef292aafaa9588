package plaza.loadgen.run;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import plaza.engine.internal.stats.SessionNote;
import plaza.loadgen.client.ClientGroup;

/** A clock and a network, with a run's clients on them. Times are from the start of the run. */
public interface Testbed {
    long nowNanos();

    /** What watches the clients' bots. A method that waits for a stuck one throws {@link BotFaultException}. */
    BotMonitor botMonitor();

    /** Lets the clients run until this time. A real clock returns sooner once {@code wantsStop}. */
    void advanceTo(long untilNanos, BooleanSupplier wantsStop);

    /** Lets the clients run for a moment. */
    void step();

    /** Asks each group of clients, on the thread that owns it, and waits for the answers. */
    <T> List<T> ask(Function<ClientGroup, T> question);

    /** Gives the notes of the server at this place in the plan to its clients. */
    void deliver(int server, List<SessionNote> notes);
}
