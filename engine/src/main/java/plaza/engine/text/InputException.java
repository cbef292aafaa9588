package plaza.engine.text;

/** A user's mistake. The message names the cause and the fix, and is shown without a stack trace. */
public class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    /** The same mistake, prefixed with where it was made: a flag, an option, or a file and line. */
    public InputException at(String place) {
        return new InputException(place + ": " + getMessage(), this);
    }
}
