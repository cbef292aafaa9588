package plaza.loadgen.client.bot;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Shows other threads which call to a bot or a protocol one group of clients is in, at the cost of a few plain stores. */
public final class CallProbe {
    /**
     * A call that is under way.
     *
     * @param number tells it from the group's other calls
     */
    public record Call(long number, Thread thread, ClientCode code) {}

    /** Odd during a call. It is written last, so a reader that sees it sees the other two. */
    private final AtomicLong edges = new AtomicLong();

    private @Nullable Thread thread;
    private @Nullable ClientCode code;

    /** Any thread may ask. Only a call to a user's code is shown. */
    public Optional<Call> current() {
        long number = edges.getAcquire();
        return number % 2 == 0 || requireNonNull(code).role() == ClientCode.Role.STEPS
                ? Optional.empty()
                : Optional.of(new Call(number, requireNonNull(thread), requireNonNull(code)));
    }

    public void enter(ClientCode called) {
        thread = Thread.currentThread();
        code = called;
        edges.setRelease(edges.getPlain() + 1);
    }

    public void exit() {
        edges.setRelease(edges.getPlain() + 1);
    }

    public boolean isCallingOnThisThread() {
        return edges.getPlain() % 2 == 1 && Thread.currentThread().equals(thread);
    }
}
