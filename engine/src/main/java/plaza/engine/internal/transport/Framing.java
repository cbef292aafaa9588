package plaza.engine.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.ChannelHandler;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import java.nio.ByteBuffer;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.MessageType;

/** How messages are marked off on a stream. */
public enum Framing {
    /** RFC 6455, unmasked as a server's frames are. Probes and closes become the protocol's own control frames. */
    WEBSOCKET {
        @Override
        void write(byte[] message, int length, ByteBuffer out) {
            switch (message[0]) {
                case MessageType.PROBE -> header(PING, length - 1, out).put(message, 1, length - 1);
                case MessageType.CLOSE -> {
                    Close close = Close.read(new ByteReader().wrap(message, 1, length - 1));
                    byte[] reason = close.reason().getBytes(UTF_8);
                    header(CLOSE, Short.BYTES + reason.length, out)
                            .putShort((short) close.code())
                            .put(reason);
                }
                case MessageType.PROBE_REPLY -> header(PONG, length - 1, out).put(message, 1, length - 1);
                default -> header(BINARY, length, out).put(message, 0, length);
            }
        }
    },

    /** A length of four bytes, highest first, before each message. */
    TCP {
        @Override
        void write(byte[] message, int length, ByteBuffer out) {
            out.putInt(length).put(message, 0, length);
        }
    };

    /** What a client on plain TCP sends first. Its first byte starts neither HTTP nor TLS. */
    public static final int TCP_PREFACE = 0xB0504C5A;

    static final int MAX_HEADER_BYTES = 10;

    private static final int BINARY = 0x2;
    private static final int CLOSE = 0x8;
    private static final int PING = 0x9;
    private static final int PONG = 0xA;
    private static final int FINAL = 0x80;

    /** Splits what a TCP peer sends into messages, and refuses a long one by its length alone. */
    public static ChannelHandler tcpDecoder(int maxMessageBytes) {
        return new LengthFieldBasedFrameDecoder(maxMessageBytes + Integer.BYTES, 0, Integer.BYTES, 0, Integer.BYTES);
    }

    abstract void write(byte[] message, int length, ByteBuffer out);

    private static ByteBuffer header(int opcode, int length, ByteBuffer out) {
        out.put((byte) (FINAL | opcode));
        if (length < 126) {
            return out.put((byte) length);
        }
        return length < 65_536
                ? out.put((byte) 126).putShort((short) length)
                : out.put((byte) 127).putLong(length);
    }
}
