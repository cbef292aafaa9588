package plaza.engine.play;

/**
 * Why a connection ended, or could not be made.
 *
 * @param code the protocol's close code, such as 4003 for a refusal, or 1006 if the server gave none
 * @param reason fit to show to a player, as text
 * @param willReconnect whether the client tries again by itself
 */
public record Disconnection(int code, String reason, boolean willReconnect) {}
