import java.util.List;
import java.util.Map;
import plaza.loadgen.api.Bot;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.Player;

/** Sends bytes each way, has its connection dropped, recovers its session, and is then disconnected for good. */
public final class Tour implements Bot {
    private static final byte[] SMALL = {0, -1, 2};
    private static final byte[] LARGE = new byte[100_000];

    @Override
    public void onWelcome(Player me) {
        me.send(Message.of("event", "echo", "args", List.of(SMALL, "é", Map.of("file", LARGE)), "ack", 7));
    }

    @Override
    public void onMessage(Player me, Message message) {
        if (message.is("ack", 7)) {
            me.check(
                    "echo", message.is("data", SMALL) && message.is("args.1", "é") && message.is("args.2.file", LARGE));
            me.send("quiz", 1.5, null, SMALL);
        } else if (message.is("event", "question")) {
            me.send(Message.of(
                    "callback",
                    message.getLong("callback"),
                    "data",
                    message.at("args").value()));
        } else if (message.is("event", "marked")) {
            me.check("quiz", message.is("data", true));
            me.send("drop");
        } else if (message.is("event", "missed")) {
            me.count("missed");
        } else if (message.is("event", "welcome") && message.is("data", true)) {
            me.count("recovered");
            me.send("kick");
        }
    }
}
