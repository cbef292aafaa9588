package plaza.engine.internal.transport;

import io.netty.buffer.ByteBuf;
import io.netty.util.concurrent.FastThreadLocal;
import java.nio.ByteBuffer;

/** One thread's array for a message that Netty has read, since the protocol logic takes arrays. */
public final class ReadBuffer {
    private static final FastThreadLocal<ReadBuffer> OF_THREAD = new FastThreadLocal<>() {
        @Override
        protected ReadBuffer initialValue() {
            return new ReadBuffer();
        }
    };

    private byte[] bytes = new byte[4096];
    private ByteBuffer direct = ByteBuffer.allocateDirect(4096);

    private ReadBuffer() {}

    /** The buffer's readable bytes, at the start of an array that is valid until this thread's next call. */
    public static byte[] copyOf(ByteBuf buffer) {
        return copyTo(0, buffer);
    }

    /** The same, after one byte more. */
    public static byte[] copyOf(int first, ByteBuf buffer) {
        byte[] copy = copyTo(1, buffer);
        copy[0] = (byte) first;
        return copy;
    }

    private static byte[] copyTo(int offset, ByteBuf buffer) {
        ReadBuffer scratch = OF_THREAD.get();
        if (scratch.bytes.length < offset + buffer.readableBytes()) {
            scratch.bytes = new byte[buffer.readableBytes() * 2];
        }
        buffer.getBytes(buffer.readerIndex(), scratch.bytes, offset, buffer.readableBytes());
        return scratch.bytes;
    }

    /** An empty direct buffer of at least this size, valid until this thread's next call. */
    static ByteBuffer direct(int size) {
        ReadBuffer scratch = OF_THREAD.get();
        if (scratch.direct.capacity() < size) {
            scratch.direct = ByteBuffer.allocateDirect(size * 2);
        }
        return scratch.direct.clear();
    }
}
