package plaza.engine.internal.wire;

/**
 * The server's answer to HELLO.
 *
 * @param avatar the client's own entity, or {@link Keys#NONE}
 */
public record Welcome(
        Echo echo, long sessionId, boolean isResumed, String resumeToken, long avatar, RecordFormat format) {
    private static final int RESUMED = 2;

    public static Welcome read(ByteReader in) {
        int flags = in.u8();
        Echo echo = new Echo().read(in);
        long version = in.varint();
        if (version != Hello.VERSION) {
            throw new WireException(
                    Close.PROTOCOL_ERROR, "the server speaks protocol " + version + " and the client " + Hello.VERSION);
        }
        return new Welcome(
                echo, in.varint(), (flags & RESUMED) != 0, in.text(), in.varint() - 1, CatalogCodec.read(in.blob()));
    }

    public byte[] toBytes() {
        ByteWriter out = new ByteWriter().u8(MessageType.WELCOME).u8(Echo.FLAG | (isResumed ? RESUMED : 0));
        echo.write(out);
        return out.varint(Hello.VERSION)
                .varint(sessionId)
                .text(resumeToken)
                .varint(avatar + 1)
                .blob(CatalogCodec.write(format.catalog()))
                .toArray();
    }

    @Override
    public String toString() {
        return "Welcome[" + sessionId + "]";
    }
}
