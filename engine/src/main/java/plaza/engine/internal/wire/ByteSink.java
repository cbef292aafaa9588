package plaza.engine.internal.wire;

/** Takes a message or a datagram, which is valid only during the call. */
public interface ByteSink {
    void accept(byte[] bytes, int offset, int length);

    default void accept(byte[] bytes) {
        accept(bytes, 0, bytes.length);
    }
}
