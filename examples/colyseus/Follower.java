import java.util.Map;
import org.jspecify.annotations.NullMarked;
import plaza.loadgen.api.Bot;
import plaza.loadgen.api.Player;

/** Follows the nearest walker in a Colyseus room whose state has the maps "players" and "walkers". */
@NullMarked
public final class Follower implements Bot {
    @Override
    public void onWelcome(Player me) {
        me.check("named", me.getText("name").equals("player-" + me.id()));
    }

    @Override
    public void think(Player me) {
        me.check("ticking", me.state().has("tick"));
        me.nearest("walkers").ifPresent(walker -> {
            me.send("move", Map.of("x", (me.x() + walker.x()) / 2, "y", (me.y() + walker.y()) / 2));
            me.count("moves");
        });
    }
}
