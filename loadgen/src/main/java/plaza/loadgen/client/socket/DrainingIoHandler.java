package plaza.loadgen.client.socket;

import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoRegistration;
import java.util.concurrent.CompletableFuture;

/**
 * Netty's io_uring handler, made to finish the read of its eventfd before it frees that read's buffer.
 *
 * <p>Netty 4.2.21 waits for the read only if a wake-up is pending. Otherwise it cancels it and goes on. On a busy machine a
 * kernel thread may have begun the read already, and then writes into freed memory, which aborts the JVM.
 */
final class DrainingIoHandler implements IoHandler {
    private final IoHandler ring;

    DrainingIoHandler(IoHandler ring) {
        this.ring = ring;
    }

    @Override
    public void destroy() {
        // A wake-up from the loop's own thread would be ignored.
        CompletableFuture.runAsync(ring::wakeup, task -> new Thread(task, "plaza-ring-wakeup").start())
                .join();
        ring.destroy();
    }

    @Override
    public void initialize() {
        ring.initialize();
    }

    @Override
    public int run(IoHandlerContext context) {
        return ring.run(context);
    }

    @Override
    public void prepareToDestroy() {
        ring.prepareToDestroy();
    }

    @Override
    public IoRegistration register(IoHandle handle) throws Exception {
        return ring.register(handle);
    }

    @Override
    public void wakeup() {
        ring.wakeup();
    }

    @Override
    public boolean isCompatible(Class<? extends IoHandle> handleType) {
        return ring.isCompatible(handleType);
    }
}
