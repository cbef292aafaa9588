package plaza.loadgen.client.bot;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.api.Bot;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.Player;
import plaza.loadgen.client.meter.ClientFigures;
import plaza.loadgen.client.protocol.ProtocolListener;
import plaza.loadgen.report.threshold.BotMetrics;

/** What a protocol has told of, until the bot can hear it. So a bot is never called from inside its protocol. */
final class BotInbox implements ProtocolListener {
    /** Room for all that a tab plays on waking. Beyond it the oldest goes. */
    private static final int MAX_NOTICES = 16_384;

    /** A message, or else an entity's enter or leave. */
    private record Notice(long atNanos, @Nullable Message message, long key, boolean isEnter) {}

    private final ClientFigures figures;
    private final Deque<Notice> notices = new ArrayDeque<>();

    /** The entities that the bot has heard enter. Of one that was gone again before it could, it hears nothing. */
    private final Set<Long> known = new HashSet<>();

    private long firstNanos = Long.MAX_VALUE;

    /** A view has hundreds of entities, so they are followed only for a bot that listens. */
    boolean followsEntities = true;

    boolean followsMessages = true;

    BotInbox(ClientFigures figures) {
        this.figures = figures;
    }

    @Override
    public boolean wantsMessages() {
        return followsMessages;
    }

    @Override
    public void onMessage(Message message, long atNanos) {
        add(new Notice(atNanos, message, 0, false));
    }

    @Override
    public void onEnter(long key, long atNanos) {
        if (followsEntities) {
            add(new Notice(atNanos, null, key, true));
        }
    }

    @Override
    public void onLeave(long key, long atNanos) {
        if (followsEntities) {
            add(new Notice(atNanos, null, key, false));
        }
    }

    /** The instant of the oldest notice, or {@link Long#MAX_VALUE}. */
    long firstNanos() {
        return firstNanos;
    }

    /** The same among the messages alone. */
    long firstMessageNanos() {
        return notices.stream()
                .filter(notice -> notice.message() != null)
                .mapToLong(Notice::atNanos)
                .findFirst()
                .orElse(Long.MAX_VALUE);
    }

    void deliverFirst(Bot bot, Player player) {
        Notice notice = removeFirst();
        if (notice.message() != null) {
            bot.onMessage(player, notice.message());
        } else if (notice.isEnter() && followsEntities) {
            player.entity(notice.key())
                    .filter(entity -> known.add(entity.key()))
                    .ifPresent(entity -> bot.onEnter(player, entity));
        } else if (known.remove(notice.key())) {
            bot.onLeave(player, notice.key());
        }
    }

    void clear() {
        notices.clear();
        known.clear();
        firstNanos = Long.MAX_VALUE;
    }

    private void add(Notice notice) {
        if (notices.size() == MAX_NOTICES) {
            removeFirst();
            figures.count(BotMetrics.MESSAGES_DROPPED, 1);
        }
        firstNanos = notices.isEmpty() ? notice.atNanos() : firstNanos;
        notices.add(notice);
    }

    private Notice removeFirst() {
        Notice first = notices.remove();
        firstNanos = notices.isEmpty() ? Long.MAX_VALUE : notices.element().atNanos();
        return first;
    }
}
