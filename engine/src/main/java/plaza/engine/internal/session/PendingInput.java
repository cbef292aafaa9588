package plaza.engine.internal.session;

import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Echo;
import plaza.engine.internal.wire.Hello;
import plaza.engine.rules.AckWindow;

/** What one client has sent since the last tick. Of acks and pings only the newest matters, so they need no queue. */
final class PendingInput {
    @Nullable
    Hello hello;

    @Nullable
    Close ending;

    boolean hasAck;
    long newest = AckWindow.NONE;
    long mask;
    long digest;

    /** For a HELLO or a ping. */
    boolean hasEcho;

    long clientMicros;
    long receivedMicros;
    long probeReply;
    long probeReplyNanos;
    long eventsReceived;

    /** The ingress ring: commands, each after its length in two bytes. Every tick empties it. */
    byte[] commands = {};

    int commandBytes;
    int commandsRateLimited;
    int commandsRingFull;
    int pingsRateLimited;

    /** Copies the times of the HELLO or ping. */
    Echo echoInto(Echo echo) {
        echo.clientMicros = clientMicros;
        echo.receivedMicros = receivedMicros;
        return echo;
    }

    void takeFrom(PendingInput other) {
        hello = other.hello;
        ending = other.ending;
        hasAck = other.hasAck;
        newest = other.newest;
        mask = other.mask;
        digest = other.digest;
        hasEcho = other.hasEcho;
        clientMicros = other.clientMicros;
        receivedMicros = other.receivedMicros;
        probeReply = other.probeReply;
        probeReplyNanos = other.probeReplyNanos;
        eventsReceived = other.eventsReceived;
        if (commands.length < other.commandBytes) {
            commands = new byte[other.commands.length];
        }
        System.arraycopy(other.commands, 0, commands, 0, other.commandBytes);
        commandBytes = other.commandBytes;
        commandsRateLimited = other.commandsRateLimited;
        commandsRingFull = other.commandsRingFull;
        pingsRateLimited = other.pingsRateLimited;
        other.clear();
    }

    /** Keeps the newest ack's sequence, against which a late one is judged, and the ending, which is final. */
    private void clear() {
        hello = null;
        hasAck = false;
        hasEcho = false;
        commandBytes = 0;
        commandsRateLimited = 0;
        commandsRingFull = 0;
        pingsRateLimited = 0;
    }
}
