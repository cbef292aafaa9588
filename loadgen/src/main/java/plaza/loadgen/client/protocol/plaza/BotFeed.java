package plaza.loadgen.client.protocol.plaza;

import plaza.engine.client.ClientListener;
import plaza.engine.client.DropReason;
import plaza.engine.client.Event;
import plaza.engine.client.Frame;
import plaza.engine.internal.support.collections.LongRing;
import plaza.loadgen.client.protocol.ProtocolListener;

/** Passes on what a client plays out. An event's time is its playout instant, which is when a player would see it. */
final class BotFeed implements ClientListener {
    private final MirrorView view;
    private final ProtocolListener listener;

    /** Keys that came, or the complements of those that went, until the end of their frame gives them an instant. */
    private final LongRing changes = new LongRing();

    BotFeed(MirrorView view, ProtocolListener listener) {
        this.view = view;
        this.listener = listener;
    }

    @Override
    public void onEntityEnter(long key) {
        changes.add(key);
    }

    @Override
    public void onEntityLeave(long key) {
        changes.add(~key);
    }

    @Override
    public void onFrameApplied(Frame frame, long atNanos) {
        view.mayLackAvatar = frame.entersOwed() > 0;
        passOnChanges(atNanos);
    }

    @Override
    public void onMirrorDropped(DropReason reason, long atNanos) {
        passOnChanges(atNanos);
    }

    @Override
    public void onEvent(Event event, long atNanos) {
        if (listener.wantsMessages()) {
            listener.onMessage(Messages.of(event), atNanos);
        }
    }

    private void passOnChanges(long atNanos) {
        while (!changes.isEmpty()) {
            long change = changes.removeFirst();
            if (change >= 0) {
                listener.onEnter(change, atNanos);
            } else {
                listener.onLeave(~change, atNanos);
            }
        }
    }
}
