package plaza.loadgen.client.bot;

import java.lang.reflect.Method;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.api.Bot;
import plaza.loadgen.client.behaviour.Behaviour;
import plaza.loadgen.client.link.ClientLink;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.Protocol;
import plaza.loadgen.spec.workload.BotSpec;

/**
 * Calls a client's bot: for each message, timeout and turn in the order of their instants. While the client cannot
 * act, turns are left out and all else waits.
 */
public final class BotBehaviour implements Behaviour {
    private static final long NEVER = Long.MAX_VALUE;

    /** The names of the methods that a bot overrides. */
    private static final ClassValue<Set<String>> OVERRIDDEN = new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            return Stream.of(type.getMethods())
                    .filter(method -> method.getDeclaringClass() != Bot.class)
                    .map(Method::getName)
                    .collect(Collectors.toUnmodifiableSet());
        }
    };

    private final BotContext context;
    private final LoadedBot loaded;
    private final Protocol protocol;
    private final ClientLink link;
    private final Behaviour commands;
    private final BotInbox inbox;

    // Both are null between a leave and a join. The bot is made just before its first call.
    private @Nullable BotPlayer player;
    private @Nullable Bot bot;

    private boolean hasReconnected;
    /** Whether every connection since the bot last heard of one has gone on with its session. */
    private boolean isResumed;

    private boolean couldAct;

    /** When the client last became able to act. */
    private long resumedNanos;

    /** Since when the client has been hidden or wedged, if it is. */
    private long notReadingSinceNanos = NEVER;

    /** Takes the behaviour that sends the cohort's own commands beside the bot's. */
    public BotBehaviour(BotSpec spec, BotContext context, ClientLink link, Behaviour commands) {
        this.context = context;
        this.link = link;
        this.commands = commands;
        loaded = context.bots().loaded(spec);
        protocol = context.protocol();
        inbox = new BotInbox(context.figures());
        protocol.setListener(inbox);
    }

    @Override
    public boolean reactsToProtocol() {
        return true;
    }

    @Override
    public void onJoined(long joinNanos, long nowNanos) {
        commands.onJoined(joinNanos, nowNanos);
        player = new BotPlayer(context, loaded, nowNanos);
    }

    @Override
    public void onOpen(long nowNanos) {
        isResumed = protocol.isResumed() && (isResumed || !hasReconnected);
        hasReconnected = bot != null;
        couldAct = false;
    }

    @Override
    public boolean wantsToLeave() {
        return player != null && player.isLeaving;
    }

    @Override
    public void onLeft(long nowNanos) {
        commands.onLeft(nowNanos);
        if (player != null) {
            // An answer may be among what the bot has not heard.
            player.timers.abandon(
                    Math.min(nowNanos, Math.min(notReadingSinceNanos, inbox.firstMessageNanos())), nowNanos);
        }
        player = null;
        bot = null;

        notReadingSinceNanos = NEVER;
    }

    @Override
    public long nextDueNanos() {
        if (player == null) {
            return NEVER;
        }
        if (canAct() != couldAct || isReading() != (notReadingSinceNanos == NEVER)) {
            return player.nowNanos;
        }
        return Math.min(commands.nextDueNanos(), couldAct ? nextCallNanos(player) : NEVER);
    }

    @Override
    public void runDue(long nowNanos) {
        BotPlayer me = player;
        if (me == null) {
            inbox.clear();
            return;
        }
        protocol.catchUp(nowNanos);
        commands.runDue(nowNanos);
        me.nowNanos = nowNanos;
        noteReading(me, nowNanos);
        if (canAct() && !couldAct) {
            resumedNanos = nowNanos;
        }
        couldAct = canAct();
        while (couldAct && !me.isLeaving && nextCallNanos(me) <= nowNanos) {
            context.probe().enter(loaded.code());
            try {
                callNext(me);
            } catch (OutOfMemoryError everyonesDoing) {
                throw everyonesDoing;
            } catch (Throwable thrown) {
                context.bots().onThrow(loaded.code(), context.id(), thrown);
            } finally {
                context.probe().exit();
            }
            couldAct = canAct();
        }
    }

    private void callNext(BotPlayer me) throws Exception {
        long dueNanos = nextCallNanos(me);
        me.instantNanos = Math.max(me.instantNanos, dueNanos);
        if (bot == null) {
            bot = loaded.factory().create(context.values(), context.bots()::warn);
            Set<String> overridden = OVERRIDDEN.get(bot.getClass());
            inbox.followsEntities = overridden.contains("onEnter") || overridden.contains("onLeave");
            inbox.followsMessages = overridden.contains("onMessage");
            bot.onWelcome(me);
        } else if (hasReconnected && dueNanos == resumedNanos) {
            hasReconnected = false;
            bot.onReconnect(me, isResumed);
        } else if (dueNanos == inbox.firstNanos()) {
            inbox.deliverFirst(bot, me);
        } else if (dueNanos == me.timers.nextDueNanos()) {
            me.timers.timeOutFirst();
        } else if (dueNanos == me.thinkDueNanos) {
            me.thinkDueNanos = nextTurnNanos(dueNanos, me.thinkPeriodNanos);
            if (dueNanos >= resumedNanos) {
                bot.think(me);
            }
        } else {
            run(me.agenda.removeFirst(), me);
        }
    }

    private void run(Agenda.Entry entry, BotPlayer me) {
        boolean isMissed = entry.dueNanos() < resumedNanos;
        if (entry.periodNanos() > 0) {
            me.agenda.add(nextTurnNanos(entry.dueNanos(), entry.periodNanos()), entry.periodNanos(), entry.action());
        } else if (isMissed) {
            me.agenda.add(resumedNanos, 0, entry.action());
        }
        if (!isMissed) {
            entry.action().run();
        }
    }

    private long nextCallNanos(BotPlayer me) {
        if (bot == null) {
            return resumedNanos;
        }
        long heardNanos = Math.min(inbox.firstNanos(), hasReconnected ? resumedNanos : NEVER);
        return Math.min(
                Math.min(heardNanos, me.timers.nextDueNanos()), Math.min(me.thinkDueNanos, me.agenda.firstDueNanos()));
    }

    /** The next turn on the same grid that the client has not missed. */
    private long nextTurnNanos(long turnNanos, long periodNanos) {
        return turnNanos < resumedNanos
                ? resumedNanos + Math.floorMod(turnNanos - resumedNanos, periodNanos)
                : turnNanos + periodNanos;
    }

    /** A player learns of what came to a hidden tab only on waking it. */
    private void noteReading(BotPlayer me, long nowNanos) {
        if (!isReading()) {
            notReadingSinceNanos = Math.min(notReadingSinceNanos, nowNanos);
        } else if (notReadingSinceNanos != NEVER) {
            me.timers.excuse(nowNanos - notReadingSinceNanos);
            me.instantNanos = nowNanos;
            notReadingSinceNanos = NEVER;
        }
    }

    private boolean isReading() {
        return !protocol.isPaused() && !link.isWedged();
    }

    private boolean canAct() {
        return protocol.state() == ClientState.OPEN
                && isReading()
                && protocol.view().isReady()
                && !context.bots().haveFailed();
    }
}
