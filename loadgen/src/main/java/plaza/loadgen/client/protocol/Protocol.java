package plaza.loadgen.client.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.api.Message;

/**
 * What one client speaks, as a state machine with no I/O and no clock. It connects and sends through the link that it
 * was made with, reconnects by its own rules, and reports to its meter.
 */
public interface Protocol extends ClientStatus {

    /** Sets the credential that later connections give to the server. */
    void setLogin(String login);

    /** Connects, as a new session. */
    void start(long nowNanos);

    /** Ends the session, and does not reconnect. */
    void leave(long nowNanos);

    void onConnected(long nowNanos);

    /** Whether the open connection goes on with the session that the one before it had. */
    boolean isResumed();

    /** Takes one whole message, which is valid only during the call. */
    void onMessage(byte[] bytes, int offset, int length, long nowNanos);

    /** The connection has ended without a close message, or could not be made. */
    void onDisconnected(String reason, long nowNanos);

    /** When to call {@link #poll} next, or {@link Long#MAX_VALUE}. Any other call may change it. */
    long nextDueNanos();

    void poll(long nowNanos);

    /** Sets who hears of messages, enters and leaves. With no listener, a protocol need not build them. */
    void setListener(ProtocolListener listener);

    ClientView view();

    /** Brings the view and the listener up to now, and sends nothing. Until time goes on, sending changes neither. */
    default void catchUp(long nowNanos) {}

    /**
     * Sends a bot's message, which was scheduled for {@code scheduledNanos}, and says whether it is on its way. Throws, having
     * sent nothing, if the protocol cannot carry it. */
    boolean send(Message message, long scheduledNanos, long nowNanos);

    /** The same for the message that a name and its arguments stand for. */
    boolean send(String name, List<? extends @Nullable Object> arguments, long scheduledNanos, long nowNanos);

    /** Acts as a hidden browser tab does, until {@link #wake}. */
    void pause(long nowNanos);

    void wake(long nowNanos);

    /** Whether a slow reader spends time on this message. Others, such as pings, cost it nothing. */
    boolean isFrame(byte[] bytes, int offset, int length);

    /** The usual time between frames, known once the client has been open. */
    long framePeriodNanos();

    /** Makes the entity that {@code choice} picks wrong in the client's mirror: one of its values, or its key. */
    void corruptMirror(long choice, boolean inValues, long nowNanos);
}
