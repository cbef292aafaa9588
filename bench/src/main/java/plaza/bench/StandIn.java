package plaza.bench;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import plaza.engine.catalog.CommandType;
import plaza.engine.internal.Engine;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.CommandCodec;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.Input;
import plaza.engine.internal.wire.MessageType;

/** A session that costs the engine what a client would, and reads only headers: it acks, pings and steers at 4 Hz. */
final class StandIn implements Link {
    private static final int TICKS_PER_INPUT = 5;
    private static final double FULL_TURN = 2 * Math.PI;
    private static final double MOST_TURN = FULL_TURN / 64;

    private final int id;
    private final Inbox inbox;
    private final CommandType steer;
    private final RandomGenerator random;
    private final double[] heading = new double[1];
    private final FrameHeader newest = new FrameHeader();
    private final ByteReader in = new ByteReader();
    private final ByteWriter out = new ByteWriter();
    private final Input input = new Input();
    private final Queue<OutboundMessage> outbound = new ArrayDeque<>();
    private long commands;

    StandIn(int id, Engine engine) {
        this.id = id;
        steer = engine.catalog().schema().commands().get(0);
        random = new SplittableRandom(id);
        heading[0] = random.nextDouble(FULL_TURN);
        inbox = engine.accept(this);
        byte[] hello = new Hello(0, "client-" + id, "", "", "").toBytes();
        inbox.onMessage(hello, 0, hello.length, 0);
    }

    @Override
    public boolean isReliable() {
        return true;
    }

    @Override
    public void send(OutboundMessage message) {
        outbound.add(message);
    }

    /** Takes what the last tick sent, and answers if it is this session's turn. */
    void answer(long tick, long nowNanos) {
        for (OutboundMessage message = outbound.poll(); message != null; message = outbound.poll()) {
            if (in.wrap(message.bytes(), 0, message.length()).u8() == MessageType.FRAME) {
                newest.read(in);
                input.hasAck = true;
            }
            message.release();
        }
        if (input.hasAck && (tick + id) % TICKS_PER_INPUT == 0) {
            sendInput(nowNanos);
        }
    }

    private void sendInput(long nowNanos) {
        input.newest = newest.sequence;
        input.mask = -1;
        input.digest = newest.keyDigest;
        input.hasPing = true;
        input.clientMicros = nowNanos / 1000;
        input.hasCommand = true;
        input.write(out.clear());
        heading[0] = (heading[0] + FULL_TURN + random.nextDouble(-MOST_TURN, MOST_TURN)) % FULL_TURN;
        CommandCodec.write(out, ++commands, 0, steer, heading);
        inbox.onMessage(out.array(), 0, out.length(), nowNanos);
    }
}
