import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.NullMarked;
import plaza.loadgen.api.Bot;
import plaza.loadgen.api.Entity;
import plaza.loadgen.api.LatencyTimer;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.Player;

/** Plays the arena: chases the nearest enemy, and times each shot until the player would see it hit. */
@NullMarked
public final class Hunter implements Bot {
    private static final double SHOOTING_METRES = 20;
    private static final Duration RELOAD = Duration.ofMillis(400);

    private final Map<Long, LatencyTimer> shotsInFlight = new HashMap<>();
    private long shots;
    private boolean isReloading;

    /** A new session's shots are numbered afresh, and those of the last will never be answered. */
    @Override
    public void onReconnect(Player me, boolean isResumed) {
        if (!isResumed) {
            shotsInFlight.clear();
            shots = 0;
        }
    }

    @Override
    public void think(Player me) {
        Optional<Entity> enemy = me.nearest("player", other -> other.get("team") != me.get("team"));
        if (me.get("ammo") == 0) {
            runTo(me, me.nearest("ammo_box"));
        } else {
            runTo(me, enemy);
            enemy.filter(target -> me.distanceTo(target) < SHOOTING_METRES).ifPresent(target -> shoot(me, target));
        }
    }

    @Override
    public void onMessage(Player me, Message message) {
        if (message.is("event", "hit")) {
            shotsInFlight.remove(message.getLong("shot")).stop();
            me.count("hits");
        } else if (message.is("event", "miss")) {
            shotsInFlight.remove(message.getLong("shot")).cancel();
            me.count("misses");
        } else if (message.is("event", "victory")) {
            me.send("say", message.get("team") == me.get("team") ? "gg" : "rematch?");
        }
    }

    /** With nothing in view to run to, it wanders. */
    private static void runTo(Player me, Optional<Entity> goal) {
        if (goal.isPresent()) {
            me.send("move", me.headingTo(goal.get()));
        } else if (me.random().nextInt(20) == 0) {
            me.send("move", me.random().nextDouble(2 * Math.PI));
        }
    }

    private void shoot(Player me, Entity target) {
        if (!isReloading) {
            me.send("shoot", me.headingTo(target));
            shotsInFlight.put(++shots, me.startTimer("hit_latency"));
            isReloading = true;
            me.after(RELOAD, () -> isReloading = false);
        }
    }
}
