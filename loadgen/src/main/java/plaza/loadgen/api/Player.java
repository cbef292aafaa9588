package plaza.loadgen.api;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A client, as its {@link Bot} sees and steers it. It may be used only inside the bot's own calls.
 *
 * <p>As an {@link Entity} it stands for the client's avatar, so {@code me.get("health")} reads that. Those methods
 * throw while there is no {@link #avatar}. To ask whether an entity is the avatar, compare their keys.
 *
 * <p>The name of a timer, a counter or a check has lower-case letters, digits and {@code _}, and starts with a letter.
 */
public interface Player extends Entity {
    /** The client's number in the whole run, from 0. */
    int id();

    /** The name of the client's cohort. */
    String cohort();

    /** A cell of the client's row in the run's data file. */
    String data(String column);

    /** The client's own source of random numbers, which follows from the run's seed. */
    RandomGenerator random();

    /** The instant for which this call was scheduled, from the start of the run. All clients share that clock. */
    Duration now();

    /** The client's own entity, if the server has given it one and it is in view. */
    Optional<Entity> avatar();

    /** The entity with this key, if it is in view. */
    Optional<Entity> entity(long key);

    /** Every entity of a type that is in view, the avatar included. */
    List<Entity> entities(String type);

    /** The entity of a type that is nearest to the avatar, and is not the avatar. With no avatar there is none. */
    default Optional<Entity> nearest(String type) {
        return nearest(type, entity -> true);
    }

    /** The same, among those that pass a test. The test is asked only about those that could be the nearest. */
    Optional<Entity> nearest(String type, Predicate<? super Entity> test);

    /** The tree of state that the server keeps in step with the client. It is empty if the protocol has none. */
    Message state();

    /** Sends a message by its name. On plaza's protocol that is a command, with its arguments in their order. */
    boolean send(String name, @Nullable Object... arguments);

    /**
     * Sends a message. On plaza's protocol that is a command, such as {@code {command: shoot, angle: 1}}. Both methods say
     * whether it is on its way. It is not if the connection has just ended, or if it is reliable and 256 such wait already.
     */
    boolean send(Message message);

    /** Ends the client's session once this call is over. The bot is called no more. */
    void leave();

    /** Sets how often {@link Bot#think} is called. Zero stops the calls. */
    void thinkEvery(Duration period);

    /** Does something once, after at least a millisecond. If the bot cannot be called by then, it waits until it can. */
    void after(Duration delay, Runnable action);

    /** Does something after each period. A turn is left out if the bot cannot be called at its time. */
    void every(Duration period, Runnable action);

    /** Starts a timer that times out after ten seconds. */
    default LatencyTimer startTimer(String name) {
        return startTimer(name, Duration.ofSeconds(10));
    }

    /**
     * Starts a timer, whose time goes into the histogram of this name. Several of one name may run at once. One that
     * times out adds to the counter "timeouts", and is an open sample.
     */
    LatencyTimer startTimer(String name, Duration timeout);

    /** Stops the oldest running timer of this name. Gives false if there is none. */
    boolean stopTimer(String name);

    /** Adds a time that the bot has worked out itself to the histogram of this name. */
    void record(String name, Duration time);

    /** Adds one to a counter. */
    default void count(String name) {
        count(name, 1);
    }

    /** Adds to a counter. Adding 0 puts a counter in the report even if it never goes up. */
    void count(String name, long amount);

    /** Counts a check in {@code NAME_passed}, or in {@code NAME_failed} and {@code checks_failed}. Gives {@code passed}. */
    boolean check(String name, boolean passed);
}
