package plaza.loadgen.client.protocol;

import plaza.loadgen.api.Message;

/**
 * Hears what a protocol has for a bot. It only takes note, and never calls the protocol back. Each time is the instant
 * at which a player would learn of the thing, however late the generator is.
 */
public interface ProtocolListener {
    /** If not, a protocol need not decode them. */
    default boolean wantsMessages() {
        return true;
    }

    /** The message is kept, so the protocol must not use its values again. */
    void onMessage(Message message, long atNanos);

    /** An entity has come into the {@link ClientView}. */
    void onEnter(long key, long atNanos);

    void onLeave(long key, long atNanos);
}
