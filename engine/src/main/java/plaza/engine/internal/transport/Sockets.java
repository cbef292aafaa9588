package plaza.engine.internal.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.ssl.SslHandler;

/** How sockets fail and end, whichever {@link SocketApi} they use. */
public final class Sockets {
    private Sockets() {}

    /** Why something failed on a socket, without the name of the native call. */
    public static String reasonFor(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String message = root.getMessage();
        return message == null
                ? root.getClass().getSimpleName()
                : message.replaceFirst("^[\\w ]+\\(\\.\\.\\) failed[^:]*: ", "");
    }

    /** Netty hands a lack of memory to a channel like any failure, where it would pass for the peer's. */
    public static void escalateIfFatal(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            Thread thread = Thread.currentThread();
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        }
    }

    /**
     * Tells the peer that nothing more will come, and goes on reading until it closes. Closing on bytes that are unread
     * would reset the connection, and the peer could lose the last that it was sent.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // It fails only on a channel that has ended.
    static void endOutput(Channel channel) {
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        ChannelFuture flushed = tls == null ? channel.newSucceededFuture() : tls.closeOutbound();
        flushed.addListener(done -> ((DuplexChannel) channel).shutdownOutput());
    }
}
