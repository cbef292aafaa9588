package plaza.engine.internal.wire;

/** Asks whether the link is clear, and is answered below the application. WebSocket carries it as ping and pong. */
public final class Probe {
    private Probe() {}

    public static byte[] ask(long id) {
        return new ByteWriter().u8(MessageType.PROBE).u64(id).toArray();
    }

    public static byte[] reply(long id) {
        return new ByteWriter().u8(MessageType.PROBE_REPLY).u64(id).toArray();
    }
}
