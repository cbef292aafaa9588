package plaza.loadgen.client.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.wire.Datagrams;
import plaza.loadgen.spec.workload.Impairment;

class ClientLinkTest implements Dialer, Dialer.Socket, ClientLink.Listener {
    private final List<Events> sockets = new ArrayList<>();
    private boolean isReading = true;

    @Test
    void aDelayedLinkStopsReadingAServerThatFloodsIt() {
        Impairment delayed = new Impairment(0, Duration.ofSeconds(1), Duration.ZERO, 0, 0, 0);
        ClientLink link = new ClientLink(0, this, delayed, new SplittableRandom(1), new Datagrams());
        link.setListener(this);
        link.connect();
        byte[] mebibyte = new byte[1 << 20];
        int sentMib = 0;

        for (; isReading && sentMib < 64; sentMib++) {
            sockets.get(0).onData(mebibyte, 0, mebibyte.length, 0);
        }

        assertThat(sentMib).isEqualTo(32);
        link.poll(Duration.ofSeconds(1).toNanos());
        assertThat(isReading).isTrue();
    }

    @Override
    public Transport transport() {
        return Transport.TCP;
    }

    @Override
    public Socket dial(int client, Request request, Events events) {
        sockets.add(events);
        return this;
    }

    @Override
    public void setReading(boolean value) {
        isReading = value;
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {}

    @Override
    public void close() {}

    @Override
    public void onConnected(long nowNanos) {}

    @Override
    public void onMessage(byte[] bytes, int offset, int length, long nowNanos) {}

    @Override
    public void onDisconnected(String reason, long nowNanos) {}

    @Override
    public void onSending(byte[] bytes, int length) {}

    @Override
    public boolean isFrame(byte[] bytes, int offset, int length) {
        return true;
    }

    @Override
    public void onActivity(long nowNanos) {}
}
