package plaza.loadgen.report.model;

/**
 * Why a report's figures cannot be trusted.
 *
 * @param sentence names the cause and the fix
 */
public record InvalidReason(Side side, String sentence) {
    /** Who is at fault. A saved report keeps only whether it is a bot. */
    public enum Side {
        SERVER,
        GENERATOR,
        /** A user's bot, whose fault is never the server's. */
        BOT,
        UNKNOWN
    }
}
