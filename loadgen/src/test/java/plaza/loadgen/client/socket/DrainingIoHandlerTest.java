package plaza.loadgen.client.socket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.uring.IoUringIoHandler;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class DrainingIoHandlerTest {
    private static final int THREADS = 24;
    private static final int LOOPS_PER_THREAD = 20;

    /** Many threads keep the kernel's workers waiting. A write into freed memory then aborts this JVM within a second. */
    @Test
    @Timeout(60)
    void loopsEndCleanlyOnABusyMachine() throws Exception {
        assumeTrue(IoUringSockets.obstacle().isEmpty());
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            Callable<Boolean> oneLoop = () -> {
                EventLoopGroup loops = new MultiThreadIoEventLoopGroup(
                        1,
                        loop -> new DrainingIoHandler(
                                IoUringIoHandler.newFactory().newHandler(loop)));
                loops.scheduleWithFixedDelay(() -> {}, 0, 1, TimeUnit.MILLISECONDS);
                loops.submit(() -> {}).sync();
                return loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync().isSuccess();
            };

            for (Future<Boolean> ended : threads.invokeAll(Collections.nCopies(THREADS * LOOPS_PER_THREAD, oneLoop))) {
                assertThat(ended.get()).isTrue();
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
