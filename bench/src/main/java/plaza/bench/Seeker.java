package plaza.bench;

import java.time.Duration;
import plaza.loadgen.api.Bot;
import plaza.loadgen.api.Player;

/** Finds its nearest resident ten times a second, and steers as a client with no bot does, so as to see as much. */
public final class Seeker implements Bot {
    private static final Duration STEER_PERIOD = Duration.ofMillis(250);
    private static final double FULL_TURN = 2 * Math.PI;
    private static final double MOST_TURN = FULL_TURN / 64;

    private double heading;

    @Override
    public void onWelcome(Player me) {
        heading = me.random().nextDouble(FULL_TURN);
        me.every(STEER_PERIOD, () -> {
            heading = (heading + FULL_TURN + me.random().nextDouble(-MOST_TURN, MOST_TURN)) % FULL_TURN;
            me.send("steer", heading);
        });
    }

    @Override
    public void think(Player me) {
        if (me.nearest("resident").isPresent()) {
            me.count("found");
        }
    }
}
