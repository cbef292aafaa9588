package plaza.loadgen.client.socket;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.unix.Socket;
import java.io.IOException;

/**
 * Hands a stream's bytes to the kernel in the call that writes them, as a flush on epoll does. On io_uring a write would
 * wait for the loop's next turn, so a round trip would include that wait, and a close could overtake the last messages.
 * Netty's queue takes over for what the socket refuses, and for as long as anything waits in that queue.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The writer's own promise tells of a failure.
final class ImmediateWrites extends ChannelOutboundHandlerAdapter {
    private final Socket socket;
    private int queuedWrites;

    ImmediateWrites(Socket socket) {
        this.socket = socket;
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (queuedWrites == 0 && context.channel().isActive() && message instanceof ByteBuf bytes && sendAll(bytes)) {
            bytes.release();
            promise.trySuccess();
        } else {
            queuedWrites++;
            context.write(message, promise.unvoid()).addListener(done -> queuedWrites--);
        }
    }

    /** Takes what the socket accepts off the buffer, and says whether that was all. */
    private boolean sendAll(ByteBuf bytes) {
        if (!bytes.hasMemoryAddress()) {
            return false;
        }
        try {
            return !bytes.skipBytes(socket.sendAddress(bytes.memoryAddress(), bytes.readerIndex(), bytes.writerIndex()))
                    .isReadable();
        } catch (IOException peerIsGone) {
            // Netty's own write fails too, and reports it.
            return false;
        }
    }
}
