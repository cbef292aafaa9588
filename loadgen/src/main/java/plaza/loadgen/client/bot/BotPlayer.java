package plaza.loadgen.client.bot;

import static plaza.loadgen.client.bot.Agenda.nanosOf;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import plaza.engine.text.InputException;
import plaza.loadgen.api.Entity;
import plaza.loadgen.api.LatencyTimer;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.Player;
import plaza.loadgen.client.protocol.ClientView;
import plaza.loadgen.report.threshold.BotMetrics;
import plaza.loadgen.spec.workload.ClientData;

/** A client as its bot sees it, from one join to its leave. It keeps what the bot asks for, for {@link BotBehaviour} to run. */
final class BotPlayer implements Player {
    private static final Duration USUAL_THINK_PERIOD = Duration.ofMillis(100);

    final Timers timers;
    final Agenda agenda = new Agenda();

    /** When the present call was scheduled, and when it really is. */
    long instantNanos;

    long nowNanos;
    long thinkDueNanos;
    long thinkPeriodNanos;
    boolean isLeaving;

    private final BotContext context;
    private final LoadedBot bot;

    BotPlayer(BotContext context, LoadedBot bot, long nowNanos) {
        this.bot = bot;
        this.context = context;
        timers = new Timers(context.figures(), this::scheduledNanos);
        instantNanos = nowNanos;
        scheduleThinking(USUAL_THINK_PERIOD);
    }

    @Override
    public int id() {
        return context.id();
    }

    @Override
    public String cohort() {
        return context.figures().cohort().name();
    }

    @Override
    public String data(String column) {
        ClientData data = context.bots().data;
        return data.rowOf(id()).get(data.indexOf(column));
    }

    @Override
    public RandomGenerator random() {
        return context.random();
    }

    @Override
    public Duration now() {
        return Duration.ofNanos(instantNanos);
    }

    @Override
    public Optional<Entity> avatar() {
        return view().avatar();
    }

    @Override
    public Optional<Entity> entity(long key) {
        return view().entity(key);
    }

    @Override
    public List<Entity> entities(String type) {
        return view().entities(type);
    }

    @Override
    public Optional<Entity> nearest(String type, Predicate<? super Entity> test) {
        return view().nearest(type, test);
    }

    @Override
    public Message state() {
        return view().state();
    }

    @Override
    public long key() {
        return self().key();
    }

    @Override
    public boolean isInView() {
        return avatar().isPresent();
    }

    @Override
    public String type() {
        return self().type();
    }

    @Override
    public double x() {
        return self().x();
    }

    @Override
    public double y() {
        return self().y();
    }

    @Override
    public boolean has(String field) {
        return isInView() && self().has(field);
    }

    @Override
    public double get(String field) {
        return self().get(field);
    }

    @Override
    public long getLong(String field) {
        return self().getLong(field);
    }

    @Override
    public String getText(String field) {
        return self().getText(field);
    }

    @Override
    public boolean send(String name, @Nullable Object... arguments) {
        return context.protocol().send(name, Arrays.asList(arguments), scheduledNanos(), nowNanos);
    }

    @Override
    public boolean send(Message message) {
        return context.protocol().send(message, scheduledNanos(), nowNanos);
    }

    @Override
    public void leave() {
        requireInCall();
        isLeaving = true;
    }

    @Override
    public void thinkEvery(Duration period) {
        requireInCall();
        if (period.isZero()) {
            thinkPeriodNanos = 0;
            thinkDueNanos = Long.MAX_VALUE;
        } else if (nanosOf(period) != thinkPeriodNanos) {
            scheduleThinking(period);
        }
    }

    @Override
    public void after(Duration delay, Runnable action) {
        agenda.add(scheduledNanos() + nanosOf(delay), 0, action);
    }

    @Override
    public void every(Duration period, Runnable action) {
        agenda.add(scheduledNanos() + nanosOf(period), nanosOf(period), action);
    }

    @Override
    public LatencyTimer startTimer(String name, Duration timeout) {
        return timers.start(names().histogram(name), nanosOf(timeout));
    }

    @Override
    public boolean stopTimer(String name) {
        return timers.stopOldest(names().histogram(name));
    }

    @Override
    public void record(String name, Duration time) {
        context.figures().record(names().histogram(name), time.toNanos());
    }

    @Override
    public void count(String name, long amount) {
        if (amount < 0) {
            throw new InputException("A counter only goes up, so " + amount + " cannot be added to " + name + ".");
        }
        context.figures().count(names().counter(name), amount);
    }

    @Override
    public boolean check(String name, boolean passed) {
        MetricNames.Check check = names().check(name);
        context.figures().count(check.passed(), passed ? 1 : 0);
        context.figures().count(check.failed(), passed ? 0 : 1);
        context.figures().count(BotMetrics.CHECKS_FAILED, passed ? 0 : 1);
        return passed;
    }

    /** The first turn falls anywhere in the first period, so that bots do not all think at once. */
    private void scheduleThinking(Duration period) {
        thinkPeriodNanos = nanosOf(period);
        thinkDueNanos = instantNanos + 1 + context.random().nextLong(thinkPeriodNanos);
    }

    private Entity self() {
        return avatar().orElseThrow(() -> new InputException("The client has no avatar now. Check me.avatar() first."));
    }

    private ClientView view() {
        requireInCall();
        return context.protocol().view();
    }

    private MetricNames names() {
        requireInCall();
        return context.bots().names;
    }

    private long scheduledNanos() {
        requireInCall();
        return instantNanos;
    }

    /** The bot's own thread would swallow the throw, so the run is failed here. */
    private void requireInCall() {
        if (!context.probe().isCallingOnThisThread()) {
            IllegalStateException misuse = new IllegalStateException(
                    "A Player works only inside its bot's own calls, and not on another thread.");
            context.bots().onThrow(bot.code(), id(), misuse);
            throw misuse;
        }
    }
}
