package plaza.engine.play;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.client.Frame;

/**
 * Where the avatar will be once the server has had the commands sent so far. It starts from the avatar of the last frame
 * played, and replays the commands that this frame does not reflect. When a frame changes the answer, the difference is
 * faded out.
 */
final class Prediction {
    /** Longer than any playable round trip. An older command counts as lost, and no more time than this is replayed. */
    private static final long MAX_REPLAY_NANOS = 2_000_000_000L;
    /** More than a server takes in that time at the usual rate. Beyond it, the oldest is forgotten. */
    private static final int MAX_PENDING = 1024;
    /** The time in which a correction fades to about a third. */
    private static final double FADE_NANOS = 100e6;
    /** A command waits up to a tick at the server, so each one's timing moves the estimate only by this part. */
    private static final int SMOOTHING = 8;

    /** How many frames' time the avatar may stand still before it is taken to be blocked. */
    private static final long STILL_FRAMES = 3;

    private static final long UNKNOWN = Long.MAX_VALUE;

    /** A command that has been sent, and is in no frame that has been played. */
    private static final class Pending {
        final Values command;
        final boolean isReliable;
        final long id;
        final long sentNanos;
        /** The server's time of the first frame that reflects it. */
        long appliedNanos = UNKNOWN;

        Pending(Values command, boolean isReliable, long id, long sentNanos) {
            this.command = command;
            this.isReliable = isReliable;
            this.id = id;
            this.sentNanos = sentNanos;
        }
    }

    final Map<String, Motion> heldByName = new HashMap<>();
    final Map<String, Displacement> onceByName = new HashMap<>();

    private final Deque<Pending> pending = new ArrayDeque<>();
    private @Nullable Entity avatar;
    private Position base = new Position(0, 0);
    /** The held command that is in force at the base. */
    private @Nullable Values held;
    /** An avatar that stands still has met something that no rule knows, so the held command counts only until then. */
    private long heldUntilNanos;
    /** The base is the outcome of what the player did up to this time, on the client's clock. */
    private long baseNanos;
    /** The client's time of sending a command, less the server's time from which it moves the avatar. */
    private long offsetNanos = UNKNOWN;

    /** The server's time of the last frame played, until it has been reconciled. */
    private long playedNanos = UNKNOWN;

    private int playedRateClass;

    private double errorX;
    private double errorY;
    private long errorNanos;

    void onWelcome(boolean isResumed) {
        pending.removeIf(command -> !isResumed || !command.isReliable);
        avatar = null;
        held = null;
        offsetNanos = UNKNOWN;
        playedNanos = UNKNOWN;
    }

    void onSent(CommandType type, List<?> arguments, long id, long nowNanos) {
        if (heldByName.containsKey(type.name()) || onceByName.containsKey(type.name())) {
            if (pending.size() == MAX_PENDING) {
                pending.remove();
            }
            pending.add(new Pending(Values.of(type, arguments), type.isReliable(), id, nowNanos));
        }
    }

    /** The frame of this server's time reflects the commands of one kind up to an id. */
    void onApplied(boolean isReliable, long id, long serverNanos) {
        for (Pending command : pending) {
            if (command.isReliable == isReliable && command.id <= id) {
                command.appliedNanos = Math.min(command.appliedNanos, serverNanos);
            }
        }
    }

    void onFramePlayed(Frame frame) {
        playedNanos = frame.scheduledNanos();
        playedRateClass = frame.rateClass();
    }

    /**
     * Starts again from the last frame played, if that is a new one. A correction of more than {@code teleportMetres} is not
     * faded. It runs the game's rules, which may throw, so it must not be called from inside the state machine.
     */
    void reconcile(@Nullable Entity seen, Schema schema, double teleportMetres, long nowNanos) {
        long frameNanos = playedNanos;
        if (frameNanos == UNKNOWN) {
            return;
        }
        playedNanos = UNKNOWN;
        Position before = seen != null && seen.equals(avatar) ? at(schema, nowNanos) : null;
        boolean isNewCommand = settle(frameNanos, schema.tickPeriodNanos(), nowNanos);
        boolean hasMoved = seen != null && !seen.serverPosition().equals(base);
        avatar = seen;
        base = seen == null ? base : seen.serverPosition();
        baseNanos = offsetNanos == UNKNOWN ? nowNanos - MAX_REPLAY_NANOS : frameNanos + offsetNanos;
        if (isNewCommand || hasMoved) {
            heldUntilNanos = nowNanos + STILL_FRAMES * (schema.tickPeriodNanos() << playedRateClass);
        }
        Position after = replay(schema, nowNanos);
        boolean fades = before != null && Math.hypot(before.x() - after.x(), before.y() - after.y()) <= teleportMetres;
        Position shown = fades ? requireNonNull(before) : after;
        errorX = shown.x() - after.x();
        errorY = shown.y() - after.y();
        errorNanos = nowNanos;
    }

    /** Moves the avatar to where it is predicted to be. */
    void draw(Schema schema, long nowNanos) {
        if (avatar != null && avatar.isInView() && !(heldByName.isEmpty() && onceByName.isEmpty())) {
            Position position = at(schema, nowNanos);
            avatar.drawAt(position.x(), position.y());
        }
    }

    /** Forgets the commands that a frame reflects and those that were lost, and says whether there were any. */
    private boolean settle(long frameNanos, long tickNanos, long nowNanos) {
        int count = pending.size();
        for (Iterator<Pending> commands = pending.iterator(); commands.hasNext(); ) {
            Pending command = commands.next();
            if (command.appliedNanos <= frameNanos) {
                commands.remove();
                held = heldByName.containsKey(command.command.type()) ? command.command : held;
                // The tick that applies a command also moves the avatar by it.
                learnOffset(command.sentNanos - (command.appliedNanos - tickNanos), tickNanos);
            } else if (isLost(command, nowNanos)) {
                commands.remove();
            }
        }
        return pending.size() < count;
    }

    /** A sample that the wait for a tick cannot explain means that the link has changed, and is taken whole. */
    private void learnOffset(long sampleNanos, long tickNanos) {
        boolean isNear = offsetNanos != UNKNOWN && Math.abs(sampleNanos - offsetNanos) <= 2 * tickNanos;
        offsetNanos = isNear ? offsetNanos + (sampleNanos - offsetNanos) / SMOOTHING : sampleNanos;
    }

    private Position at(Schema schema, long nowNanos) {
        double left = Math.exp((errorNanos - nowNanos) / FADE_NANOS);
        return replay(schema, nowNanos).plus(errorX * left, errorY * left);
    }

    private Position replay(Schema schema, long nowNanos) {
        Position position = base;
        Values inForce = held;
        long untilNanos = heldUntilNanos;
        long fromNanos = Math.max(baseNanos, nowNanos - MAX_REPLAY_NANOS);
        for (Pending next : pending) {
            if (!isLost(next, nowNanos)) {
                position = advance(position, inForce, Math.min(next.sentNanos, untilNanos) - fromNanos, schema);
                fromNanos = Math.max(fromNanos, next.sentNanos);
                Displacement once = onceByName.get(next.command.type());
                position = once == null ? position : inside(schema.space(), once.apply(position, next.command));
                if (heldByName.containsKey(next.command.type())) {
                    inForce = next.command;
                    untilNanos = nowNanos;
                }
            }
        }
        return advance(position, inForce, Math.min(nowNanos, untilNanos) - fromNanos, schema);
    }

    /** Goes tick by tick, as the server does. */
    private Position advance(Position from, @Nullable Values command, long nanos, Schema schema) {
        Position position = from;
        for (long left = nanos; command != null && left > 0; left -= schema.tickPeriodNanos()) {
            double seconds = Math.min(left, schema.tickPeriodNanos()) / 1e9;
            position = inside(
                    schema.space(),
                    requireNonNull(heldByName.get(command.type())).advance(position, command, seconds));
        }
        return position;
    }

    private static boolean isLost(Pending command, long nowNanos) {
        return !command.isReliable
                && command.appliedNanos == UNKNOWN
                && nowNanos - command.sentNanos > MAX_REPLAY_NANOS;
    }

    private static Position inside(Space space, Position position) {
        return new Position(space.x().clamp(position.x()), space.y().clamp(position.y()));
    }
}
