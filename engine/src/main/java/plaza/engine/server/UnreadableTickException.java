package plaza.engine.server;

/** The engine's figures cannot be read just now. */
final class UnreadableTickException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    UnreadableTickException(String why, Exception cause) {
        super(why, cause);
    }
}
