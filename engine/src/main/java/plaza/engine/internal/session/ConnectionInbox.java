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
    private final PendingInput mail = new PendingInput();
    private boolean hasSaidHello;
    private volatile boolean isAdmitted;
    private volatile boolean hasMail;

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
        if (mail.ending != null) {
            return;
        }
        try {
            read(bytes, offset, length, nowNanos);
        } catch (WireException e) {
            mail.ending = e.close();
        }
        hasMail = true;
    }

    @Override
    public synchronized void end(Close close) {
        if (mail.ending == null) {
            mail.ending = close;
        }
        hasMail = true;
    }

    @Override
    public int maxMessageBytes() {
        return isAdmitted && isReliable ? clientMessageBytes : Math.max(clientMessageBytes, Hello.MAX_BYTES);
    }

    synchronized void admit(int ringBytes) {
        mail.commands = new byte[ringBytes];
        isAdmitted = true;
    }

    /** Frees the ring, and ignores whatever else comes. */
    synchronized void shut(Close close) {
        mail.commands = new byte[0];
        mail.commandBytes = 0;
        mail.ending = close;
    }

    /** Moves what has come into the tick thread's own holder, or says that nothing has. */
    boolean collect(PendingInput into) {
        if (!hasMail) {
            return false;
        }
        synchronized (this) {
            hasMail = false;
            into.takeFrom(mail);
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
            case MessageType.PROBE_REPLY -> mail.probeReply = in.u64();
            case MessageType.CLOSE ->
                mail.ending = Close.read(in).invitesResume()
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
        mail.hello = Hello.read(in);
        echo(mail.hello.clientMicros(), nowNanos);
    }

    private void readInput(byte[] bytes, long nowNanos) {
        if (!isAdmitted) {
            throw new WireException(Close.PROTOCOL_ERROR, "input before WELCOME");
        }
        input.read(in);
        if (input.hasAck && input.newest >= mail.newest) {
            mail.hasAck = true;
            mail.newest = input.newest;
            mail.mask = input.mask;
            mail.digest = input.digest;
        }
        if (input.hasPing && pingBucket.take(nowNanos)) {
            echo(input.clientMicros, nowNanos);
        } else if (input.hasPing) {
            mail.pingsRateLimited++;
        }
        if (input.hasCommand) {
            enqueueCommand(bytes, nowNanos);
        }
    }

    private void enqueueCommand(byte[] bytes, long nowNanos) {
        int length = in.remaining();
        if (!commandBucket.take(nowNanos)) {
            mail.commandsRateLimited++;
        } else if (mail.commandBytes + Short.BYTES + length > mail.commands.length) {
            mail.commandsRingFull++;
        } else {
            mail.commands[mail.commandBytes++] = (byte) length;
            mail.commands[mail.commandBytes++] = (byte) (length >>> 8);
            System.arraycopy(bytes, in.position(), mail.commands, mail.commandBytes, length);
            mail.commandBytes += length;
        }
    }

    private void echo(long clientMicros, long nowNanos) {
        mail.hasEcho = true;
        mail.clientMicros = clientMicros;
        mail.receivedMicros = nowNanos / 1000;
    }
}
