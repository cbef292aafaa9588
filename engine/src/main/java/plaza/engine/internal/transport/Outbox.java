package plaza.engine.internal.transport;

import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.util.Queue;
import org.jctools.queues.atomic.SpscUnboundedAtomicArrayQueue;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Link;

/** Takes a tick's messages from the tick thread to one event loop, with one wake-up for them all. */
final class Outbox {
    private final EventLoop loop;
    /** A link and then its message, in turn. Each session's own bounds keep this short. */
    private final Queue<Object> queue = new SpscUnboundedAtomicArrayQueue<>(4096);

    private final Runnable drain = this::drain;
    private long added;
    private volatile long published;
    private long taken;
    private Runnable afterDrain = () -> {};

    Outbox(EventLoop loop) {
        this.loop = loop;
    }

    /** A link for the tick thread, which stands for one that only this loop may use. */
    Link across(Link onLoop) {
        boolean isReliable = onLoop.isReliable();
        return new Link() {
            @Override
            public boolean isReliable() {
                return isReliable;
            }

            @Override
            public InetSocketAddress address() {
                return onLoop.address();
            }

            @Override
            public void send(OutboundMessage message) {
                queue.add(onLoop);
                queue.add(message);
                added++;
            }
        };
    }

    /** Sets what the loop does after each batch. */
    void afterDrain(Runnable action) {
        afterDrain = action;
    }

    void flush() {
        if (added != published) {
            published = added;
            loop.execute(drain);
        }
    }

    private void drain() {
        for (long end = published; taken < end; taken++) {
            Link link = (Link) queue.remove();
            link.send((OutboundMessage) queue.remove());
        }
        afterDrain.run();
    }
}
