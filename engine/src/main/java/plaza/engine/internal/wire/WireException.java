package plaza.engine.internal.wire;

/** A peer sent what the protocol does not allow. It carries the close that answers it. */
public final class WireException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;

    /** A message whose bytes cannot be decoded. */
    public WireException(String reason) {
        this(Close.BAD_PAYLOAD, reason);
    }

    public WireException(int code, String reason) {
        super(reason, null, false, false);
        this.code = code;
    }

    public Close close() {
        return new Close(code, String.valueOf(getMessage()));
    }
}
