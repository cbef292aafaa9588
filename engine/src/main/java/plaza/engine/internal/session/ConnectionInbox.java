package plaza.engine.internal.session;

import plaza.engine.catalog.Catalog;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.Input;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.WireException;

/** Checks and limits a client's messages on the transport's thread, and holds them for the tick. */
final class ConnectionInbox implements Inbox {
    /** A client that has spent this many seconds' worth of every allowance at once is flooding. */
    private static final int FLOOD_SECONDS = 10;

    private final boolean isReliable;
    private final int clientMessageBytes;
    private final TokenBucket commandBucket;
    private final TokenBucket pingBucket;
    private final TokenBucket messageBucket;
    private final ByteReader in = new ByteReader();
    private final Input input = new Input();
    private final PendingInput pending = new PendingInput();
    private boolean hasSaidHello;
    /** The id of the last reliable command that has been put in the ring. */
    private long lastReliableCommand;

    private volatile boolean isAdmitted;
    private volatile boolean hasInput;

    ConnectionInbox(Catalog catalog, boolean isReliable) {
        this.isReliable = isReliable;
        clientMessageBytes = catalog.clientMessageBytes();
        int commandRateHz = catalog.schema().commandRateHz();
        // A command may carry a ping early, so a client can ping at up to twice the rate.
        int pingRateHz = 3 * catalog.pingHz();
        commandBucket = new TokenBucket(commandRateHz, 1);
        pingBucket = new TokenBucket(pingRateHz, 1);
        // Besides those, each tick can draw an ack and a probe's reply, and a link can duplicate them all.
        messageBucket = new TokenBucket(
                2.0 * (commandRateHz + pingRateHz + 2 * catalog.schema().tickRateHz()), FLOOD_SECONDS);
    }

    @Override
    public synchronized void onMessage(byte[] bytes, int offset, int length, long nowNanos) {
        if (pending.ending != null) {
            return;
        }
        try {
            read(bytes, offset, length, nowNanos);
        } catch (WireException e) {
            pending.ending = e.close();
        }
        hasInput = true;
    }

    @Override
    public synchronized void end(Close close) {
        if (pending.ending == null) {
            pending.ending = close;
        }
        hasInput = true;
    }

    @Override
    public int maxMessageBytes() {
        return isAdmitted && isReliable ? clientMessageBytes : Math.max(clientMessageBytes, Hello.MAX_BYTES);
    }

    synchronized void admit(int ringBytes, long lastReliableApplied) {
        lastReliableCommand = lastReliableApplied;
        pending.commands = new byte[ringBytes];
        isAdmitted = true;
    }

    /** Frees the ring, and ignores whatever else comes. */
    synchronized void shut(Close close) {
        pending.commands = new byte[0];
        pending.commandBytes = 0;
        pending.ending = close;
    }

    /** Moves what has come into the tick thread's own holder, or says that nothing has. */
    boolean collect(PendingInput into) {
        if (!hasInput) {
            return false;
        }
        synchronized (this) {
            hasInput = false;
            into.takeFrom(pending);
        }
        return true;
    }

    private void read(byte[] bytes, int offset, int length, long nowNanos) {
        int type = in.wrap(bytes, offset, length).u8();
        int limit = type == MessageType.HELLO ? Hello.MAX_BYTES : clientMessageBytes;
        if (length > limit) {
            throw new WireException(Close.TOO_LARGE, "a message of " + length + " bytes is over the limit of " + limit);
        }
        if (!messageBucket.take(nowNanos)) {
            throw new WireException(Close.POLICY, "too many messages a second");
        }
        commandBucket.refill(nowNanos);
        pingBucket.refill(nowNanos);
        switch (type) {
            case MessageType.HELLO -> readHello(nowNanos);
            case MessageType.INPUT -> readInput(bytes, nowNanos);
            case MessageType.PROBE_REPLY -> {
                pending.probeReply = in.u64();
                pending.probeReplyNanos = nowNanos;
            }
            case MessageType.CLOSE ->
                pending.ending = Close.read(in).invitesResume()
                        ? new Close(Close.SHUTTING_DOWN, "the client went away")
                        : new Close(Close.NORMAL, "the client left");
            default -> throw new WireException(Close.PROTOCOL_ERROR, "a client cannot send message type " + type);
        }
    }

    private void readHello(long nowNanos) {
        if (hasSaidHello && isReliable) {
            throw new WireException(Close.PROTOCOL_ERROR, "a second HELLO");
        }
        hasSaidHello = true;
        pending.hello = Hello.read(in);
        echo(pending.hello.clientMicros(), nowNanos);
    }

    private void readInput(byte[] bytes, long nowNanos) {
        if (!isAdmitted) {
            throw new WireException(Close.PROTOCOL_ERROR, "input before WELCOME");
        }
        input.read(in);
        if (input.hasAck && input.newest >= pending.newest) {
            pending.hasAck = true;
            pending.newest = input.newest;
            pending.mask = input.mask;
            pending.digest = input.digest;
        }
        if (input.hasPing && pingBucket.take(nowNanos)) {
            echo(input.clientMicros, nowNanos);
        } else if (input.hasPing) {
            pending.pingsRateLimited++;
        }
        pending.eventsReceived = Math.max(pending.eventsReceived, input.eventsReceived);
        if (input.hasCommand) {
            enqueueCommand(bytes, nowNanos);
        } else if (input.hasReliableCommands) {
            enqueueReliableCommands(bytes, nowNanos);
        }
    }

    /** Takes each that is next in turn, as far as there is room. The client sends the rest again, so none is lost. */
    private void enqueueReliableCommands(byte[] bytes, long nowNanos) {
        while (in.remaining() > 0) {
            int length = in.varint(clientMessageBytes);
            int start = in.position();
            long id = in.varint();
            if (in.position() > start + length) {
                throw new WireException("a command is cut short");
            }
            in.skip(start + length - in.position());
            if (id == lastReliableCommand + 1 && ringHasRoom(length) && commandBucket.take(nowNanos)) {
                lastReliableCommand = id;
                addToRing(bytes, start, length);
            }
        }
    }

    private void enqueueCommand(byte[] bytes, long nowNanos) {
        int length = in.remaining();
        if (!commandBucket.take(nowNanos)) {
            pending.commandsRateLimited++;
        } else if (!ringHasRoom(length)) {
            pending.commandsRingFull++;
        } else {
            addToRing(bytes, in.position(), length);
        }
    }

    private boolean ringHasRoom(int length) {
        return pending.commandBytes + Short.BYTES + length <= pending.commands.length;
    }

    private void addToRing(byte[] bytes, int offset, int length) {
        pending.commands[pending.commandBytes++] = (byte) length;
        pending.commands[pending.commandBytes++] = (byte) (length >>> 8);
        System.arraycopy(bytes, offset, pending.commands, pending.commandBytes, length);
        pending.commandBytes += length;
    }

    private void echo(long clientMicros, long nowNanos) {
        pending.hasEcho = true;
        pending.clientMicros = clientMicros;
        pending.receivedMicros = nowNanos / 1000;
    }
}
