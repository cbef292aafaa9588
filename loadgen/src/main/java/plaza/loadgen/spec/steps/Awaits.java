package plaza.loadgen.spec.steps;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.api.LatencyTimer;
import plaza.loadgen.api.Message;

/** The answers that one client awaits. {@link Steps#MAX_AWAITS} bounds them. */
final class Awaits {
    /**
     * One that is awaited.
     *
     * @param number orders all of the client's
     * @param connection how often the client had reconnected when it began
     */
    record Await(Step.Exchange exchange, Object key, long number, int connection, LatencyTimer timer) {}

    /** Those of one step, by their keys and with the oldest first. */
    private record OfStep(MessagePattern pattern, Map<Object, Deque<Await>> byKey) {}

    private final List<OfStep> steps = new ArrayList<>();
    private long added;

    Await add(Step.Exchange exchange, Object key, int connection, LatencyTimer timer) {
        Deque<Await> alike = byKeyOf(exchange).computeIfAbsent(key, unused -> new ArrayDeque<>(1));
        // What was asked on a lost connection must not take the answer to the same question on this one.
        while (!alike.isEmpty() && alike.getFirst().connection() != connection) {
            alike.removeFirst();
        }
        Await await = new Await(exchange, key, added++, connection, timer);
        alike.addLast(await);
        return await;
    }

    /** Removes and gives the oldest that this message answers, if there is one. */
    @Nullable
    Await takeAnsweredBy(Message message) {
        Await oldest = null;
        for (int i = 0; i < steps.size(); i++) {
            OfStep step = steps.get(i);
            Object key = step.byKey().isEmpty() ? null : step.pattern().keyOf(message);
            Deque<Await> alike = key == null ? null : step.byKey().get(key);
            if (alike != null && (oldest == null || alike.getFirst().number() < oldest.number())) {
                oldest = alike.getFirst();
            }
        }
        if (oldest != null) {
            remove(oldest);
        }
        return oldest;
    }

    /** A step's awaits have one timeout, so one that ends is the first of its key, unless it has gone already. */
    void remove(Await await) {
        byKeyOf(await.exchange()).computeIfPresent(await.key(), (key, alike) -> {
            if (alike.getFirst().number() == await.number()) {
                alike.removeFirst();
            }
            return alike.isEmpty() ? null : alike;
        });
    }

    private Map<Object, Deque<Await>> byKeyOf(Step.Exchange exchange) {
        MessagePattern pattern = requireNonNull(exchange.answer()).pattern();
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i).pattern().equals(pattern)) {
                return steps.get(i).byKey();
            }
        }
        steps.add(new OfStep(pattern, new HashMap<>()));
        return steps.get(steps.size() - 1).byKey();
    }
}
