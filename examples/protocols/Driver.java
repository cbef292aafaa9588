import java.util.HashMap;
import java.util.Map;
import plaza.loadgen.api.Bot;
import plaza.loadgen.api.LatencyTimer;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.Player;

/** Moves ten times a second, and times each answer. It knows nothing of how its messages are encoded. */
public class Driver implements Bot {
    private final Map<Long, LatencyTimer> unanswered = new HashMap<>();
    private long lastSeq;

    @Override
    public void think(Player me) {
        long seq = ++lastSeq;
        me.send(Message.of("type", "move", "seq", seq, "heading", me.random().nextDouble(2 * Math.PI)));
        unanswered.put(seq, me.startTimer("move_reply").onTimeout(() -> unanswered.remove(seq)));
    }

    @Override
    public void onMessage(Player me, Message message) {
        LatencyTimer timer = message.is("type", "moved") ? unanswered.remove(message.getLong("seq")) : null;
        if (timer != null) {
            timer.stop();
        }
    }
}
