package plaza.loadgen.spec.steps;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.api.Bot;
import plaza.loadgen.api.LatencyTimer;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.Player;
import plaza.loadgen.spec.template.PlainValues;
import plaza.loadgen.spec.template.TreeTemplate;
import plaza.loadgen.spec.workload.ClientValues;

/** Takes one client through its steps, and again from the first after each reconnect. */
final class StepsBot implements Bot {
    private static final long NONE = -1;

    private final List<Step> steps;
    private final ClientValues values;
    private final Consumer<String> warnings;
    private final Awaits awaits = new Awaits();
    private final List<Step.Listen> listeners = new ArrayList<>(0);

    /** The places of the repeating steps whose schedules run. Each keeps its own through a reconnect. */
    private final BitSet scheduled = new BitSet();

    /** The place of the first step that this connection has not reached. */
    private int next;

    /** The number of the await that the next step is waiting for. */
    private long heldBy = NONE;

    private int connection;

    StepsBot(List<Step> steps, ClientValues values, Consumer<String> warnings) {
        this.steps = steps;
        this.values = values;
        this.warnings = warnings;
    }

    @Override
    public void onWelcome(Player me) {
        me.thinkEvery(Duration.ZERO);
        goOn(me);
    }

    @Override
    public void onReconnect(Player me, boolean isResumed) {
        connection++;
        next = 0;
        listeners.clear();
        goOn(me);
    }

    @Override
    public void onMessage(Player me, Message message) {
        for (int i = 0; i < listeners.size(); i++) {
            hear(me, listeners.get(i), message);
        }
        Awaits.Await answered = awaits.takeAnsweredBy(message);
        if (answered != null) {
            answered.timer().stop();
            save(
                    requireNonNull(answered.exchange().answer()).saves(),
                    message,
                    answered.exchange().line());
            if (answered.number() == heldBy) {
                goOn(me);
            }
        }
    }

    /** Runs steps until one has to wait. */
    private void goOn(Player me) {
        heldBy = NONE;
        while (next < steps.size() && heldBy == NONE) {
            Step step = steps.get(next++);
            if (step instanceof Step.Exchange exchange) {
                heldBy = begin(me, exchange);
            } else if (step instanceof Step.Every every) {
                schedule(me, every, next - 1);
            } else if (step instanceof Step.Listen listen) {
                listeners.add(listen);
            } else if (step instanceof Step.Wait wait) {
                goOnAfter(me, Duration.ofNanos(wait.length().drawNanos(me.random())));
                return;
            }
        }
    }

    private void goOnAfter(Player me, Duration delay) {
        int asked = connection;
        me.after(delay, () -> {
            if (connection == asked) {
                goOn(me);
            }
        });
    }

    /** The first turn falls anywhere in the first period, so that clients are in step with neither each other nor a tick. */
    private void schedule(Player me, Step.Every every, int place) {
        if (scheduled.get(place)) {
            return;
        }
        scheduled.set(place);
        Runnable turn = () -> {
            if (place < next) {
                begin(me, every.exchange());
            }
        };
        me.after(Duration.ofNanos(me.random().nextLong(every.period().toNanos())), () -> {
            me.every(every.period(), turn);
            turn.run();
        });
    }

    /** Gives the number of the await that it has begun, or {@link #NONE}. */
    private long begin(Player me, Step.Exchange exchange) {
        Step.Answer answer = exchange.answer();
        if (answer != null && !canFill(me, answer.pattern().template(), exchange.line())) {
            return NONE;
        }
        boolean awaitsSeq =
                answer != null && answer.pattern().template().names().contains(ClientValues.SEQ);
        boolean isSkipped = exchange.send() != null && !send(me, exchange.send(), awaitsSeq, exchange.line());
        if (isSkipped || answer == null) {
            return NONE;
        }
        LatencyTimer timer = me.startTimer(answer.metric().name(), answer.timeout());
        Awaits.Await await = awaits.add(exchange, answer.pattern().keyFor(values), connection, timer);
        timer.onTimeout(() -> {
            awaits.remove(await);
            if (await.number() == heldBy) {
                // A timeout in an outage is told before the reconnect is, and the next step must not go first.
                goOnAfter(me, Duration.ZERO);
            }
        });
        return await.number();
    }

    private void hear(Player me, Step.Listen listen, Message message) {
        if (!listen.pattern().matches(message, values)
                || (listen.unless() != null && listen.unless().matches(message, values))) {
            return;
        }
        if (listen.delay() != null) {
            time(me, listen.delay(), message, listen.line());
        }
        save(listen.saves(), message, listen.line());
        if (listen.reply() != null) {
            send(me, listen.reply(), /* awaitsSeq= */ false, listen.line());
        }
    }

    private void time(Player me, Step.Delay delay, Message message, int line) {
        Object stamp =
                message.has(delay.stampPath()) ? message.at(delay.stampPath()).value() : null;
        Object number = stamp instanceof String text ? PlainValues.number(text).orElse(null) : stamp;
        long nowMicros = values.stampOf(me.now().toNanos());
        if (number instanceof Number sent && values.couldBeStamp(sent.longValue(), nowMicros)) {
            me.record(delay.metric().name(), Duration.ofNanos((nowMicros - sent.longValue()) * 1000));
        } else {
            me.count(Steps.BAD_STAMPS.name());
            warn(
                    line,
                    "heard a message with no ${now} of this run at " + PlainText.quoted(delay.stampPath())
                            + ", and did not time it (bad_stamps).");
        }
    }

    /** Gives false if it had to be skipped. */
    private boolean send(Player me, TreeTemplate message, boolean awaitsSeq, int line) {
        if (!canFill(me, message, line)) {
            return false;
        }
        values.beginSend(
                awaitsSeq || message.names().contains(ClientValues.SEQ),
                me.now().toNanos());
        try {
            me.send(message.tree() instanceof String text ? Message.text(text) : Message.of(message.fill(values)));
        } catch (InputException refused) {
            throw refused.at("line " + line);
        }
        return true;
    }

    private boolean canFill(Player me, TreeTemplate template, int line) {
        Optional<String> unfilled = template.unfilled(values);
        if (unfilled.isPresent()) {
            me.count(Steps.SKIPPED.name());
            warn(
                    line,
                    "was skipped, as nothing had been saved as " + PlainText.quoted(unfilled.get())
                            + " (steps_skipped).");
        }
        return unfilled.isEmpty();
    }

    private void save(Saves saves, Message message, int line) {
        saves.keep(message, values)
                .ifPresent(path -> warn(line, "got a message with nothing to save at " + PlainText.quoted(path) + "."));
    }

    private void warn(int line, String problem) {
        warnings.accept("The step on line " + line + " " + problem);
    }
}
