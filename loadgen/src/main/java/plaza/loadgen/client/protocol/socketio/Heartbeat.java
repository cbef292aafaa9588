package plaza.loadgen.client.protocol.socketio;

import java.time.Duration;
import java.util.function.LongSupplier;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.api.Connection;

/** Gives a connection up once the server's next ping is overdue. */
final class Heartbeat {
    private final Connection connection;
    private final Duration limit;
    private final LongSupplier nowNanos;
    private long dueNanos;

    /** Starts at once, and ends with the connection. The limit is the server's ping interval plus its ping timeout. */
    Heartbeat(Connection connection, Duration limit, LongSupplier nowNanos) {
        this.connection = connection;
        this.limit = limit;
        this.nowNanos = nowNanos;
        onPing();
        check();
    }

    void onPing() {
        dueNanos = nowNanos.getAsLong() + limit.toNanos();
    }

    private void check() {
        long leftNanos = dueNanos - nowNanos.getAsLong();
        if (leftNanos > 0) {
            connection.after(Duration.ofNanos(leftNanos), this::check);
        } else {
            connection.reconnect("the server sent no ping in " + Units.formatDuration(limit));
        }
    }
}
