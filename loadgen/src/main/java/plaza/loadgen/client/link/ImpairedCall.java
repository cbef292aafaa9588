package plaza.loadgen.client.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import plaza.engine.internal.wire.ByteSink;
import plaza.loadgen.api.HttpReply;

/** One HTTP request, whose end is delayed by the round trips that its connection would take on an impaired link. */
final class ImpairedCall implements HttpCall.Listener {
    private final ClientLink link;
    private final HttpCall.Listener listener;
    private final DelayQueue delays;
    private final int trips;
    private final Runnable abandon;

    ImpairedCall(
            ClientLink link, Dialer dialer, int client, HttpCall call, DelayQueue delays, HttpCall.Listener listener) {
        this.link = link;
        this.listener = listener;
        this.delays = delays;
        // A request takes the place of the upgrade in a WebSocket's handshake.
        trips = 2 * dialer.transport().handshakeRoundTrips();
        abandon = dialer.call(client, link.request(), call, this);
    }

    long nextDueNanos() {
        return delays.nextDueNanos();
    }

    void poll(long nowNanos) {
        delays.deliverDue(nowNanos);
    }

    void abandon() {
        abandon.run();
    }

    /** The last trip carries the body, and so feels the link's loss, jitter and bandwidth. */
    @Override
    public void onReply(HttpReply reply, long nowNanos) {
        byte[] body = reply.body().getBytes(UTF_8);
        ByteSink arrival = (bytes, offset, length) -> listener.onReply(reply, link.nowNanos);
        delays.signal(trips - 1, () -> delays.send(body, 0, body.length, arrival, link.nowNanos), nowNanos);
        link.listener.onActivity(nowNanos);
    }

    @Override
    public void onFailure(String reason, long nowNanos) {
        delays.signal(2, () -> listener.onFailure(reason, link.nowNanos), nowNanos);
        link.listener.onActivity(nowNanos);
    }
}
