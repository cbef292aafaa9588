package plaza.engine.internal.wire;

/**
 * The server's answer to HELLO.
 *
 * @param avatar the client's own entity, or {@link Keys#NONE}
 * @param features the {@link Features} that are in force
 */
public record Welcome(
        Echo echo,
        long sessionId,
        boolean isResumed,
        String resumeToken,
        long avatar,
        RecordFormat format,
        long features) {
    private static final int RESUMED = 2;

    public static Welcome read(ByteReader in) {
        int flags = in.u8();
        Echo echo = new Echo().read(in);
        long version = in.varint();
        if (version != Hello.VERSION) {
            throw new WireException(
                    Close.PROTOCOL_ERROR, "the server speaks protocol " + version + " and the client " + Hello.VERSION);
        }
        Welcome welcome = new Welcome(
                echo,
                in.varint(),
                (flags & RESUMED) != 0,
                in.text(),
                in.varint() - 1,
                CatalogCodec.read(in.blob()),
                Features.read(in));
        if ((welcome.features & ~Features.KNOWN) != 0) {
            throw new WireException(
                    Close.PROTOCOL_ERROR, "the server uses a feature of the protocol that this client lacks");
        }
        return welcome;
    }

    /** 2 if compact updates are in force, and otherwise 1. */
    public int wire() {
        return (features & Features.COMPACT) == 0 ? 1 : 2;
    }

    public byte[] toBytes() {
        ByteWriter out = new ByteWriter().u8(MessageType.WELCOME).u8(Echo.FLAG | (isResumed ? RESUMED : 0));
        echo.write(out);
        out.varint(Hello.VERSION)
                .varint(sessionId)
                .text(resumeToken)
                .varint(avatar + 1)
                .blob(CatalogCodec.write(format.catalog()));
        return Features.write(out, features).toArray();
    }

    @Override
    public String toString() {
        return "Welcome[" + sessionId + "]";
    }
}
