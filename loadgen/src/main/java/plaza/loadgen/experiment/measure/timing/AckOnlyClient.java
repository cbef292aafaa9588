package plaza.loadgen.experiment.measure.timing;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.random.RandomGenerator;
import java.util.zip.CRC32C;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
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
import plaza.engine.internal.wire.PreviousFrame;
import plaza.engine.rules.AckWindow;
import plaza.loadgen.spec.workload.CommandPlan;

/** A client that sends its commands and acknowledges frames unread, so that it leaves the engine's caches alone. */
final class AckOnlyClient implements Link {
    private final Inbox inbox;
    private final Schema schema;
    private final RandomGenerator random;
    private final List<RepeatedCommand> commands;
    private final Queue<OutboundMessage> arrived = new ArrayDeque<>();
    private final ByteReader in = new ByteReader();
    private final ByteWriter out = new ByteWriter();
    private final FrameHeader header = new FrameHeader();
    private final PreviousFrame previousFrame = new PreviousFrame();
    private final Input input = new Input();
    private final AckWindow window = new AckWindow();
    private final long pingPeriodNanos;
    private long pingedNanos;
    private long lastCommand;

    AckOnlyClient(Engine engine, List<CommandPlan.Bound> plans, Hello hello, RandomGenerator random, long nowNanos) {
        this.random = random;
        schema = engine.catalog().schema();
        pingPeriodNanos = 1_000_000_000L / engine.catalog().pingHz();
        commands = plans.stream()
                .map(plan -> new RepeatedCommand(plan, random, nowNanos))
                .toList();
        inbox = engine.accept(this);
        byte[] greeting = hello.toBytes();
        inbox.onMessage(greeting, 0, greeting.length, nowNanos);
    }

    @Override
    public boolean isReliable() {
        return true;
    }

    @Override
    public void send(OutboundMessage message) {
        arrived.add(message);
    }

    /** Takes what the last tick sent, adding its frames to the checksum, and sends what is due before the next. */
    void respond(long nowNanos, CRC32C checksum) {
        for (OutboundMessage message = arrived.poll(); message != null; message = arrived.poll()) {
            if (message.type() == MessageType.FRAME) {
                checksum.update(message.bytes(), 0, message.length());
                previousFrame.set(header.read(in.wrap(message.bytes(), 1, message.length() - 1), previousFrame));
                input.hasAck |= window.observe(header.sequence);
            }
            message.release();
        }
        if (!input.hasAck) {
            return;
        }
        for (RepeatedCommand command : commands) {
            while (command.dueNanos <= nowNanos) {
                begin(true, nowNanos);
                CommandType type = command.plan.type();
                CommandCodec.write(out, ++lastCommand, schema.commands().indexOf(type), type, command.values);
                inbox.onMessage(out.array(), 0, out.length(), nowNanos);
                command.advance(random);
            }
        }
        if (nowNanos - pingedNanos >= pingPeriodNanos) {
            begin(false, nowNanos);
            inbox.onMessage(out.array(), 0, out.length(), nowNanos);
        }
    }

    private void begin(boolean hasCommand, long nowNanos) {
        input.newest = window.newest();
        input.mask = window.mask();
        input.digest = header.keyDigest;
        // As in a real client, a ping that is nearly due rides on a command.
        input.hasPing = nowNanos - pingedNanos >= pingPeriodNanos * 3 / 4;
        input.clientMicros = nowNanos / 1000;
        input.hasCommand = hasCommand;
        input.write(out.clear());
        pingedNanos = input.hasPing ? nowNanos : pingedNanos;
    }

    private static final class RepeatedCommand {
        final CommandPlan.Bound plan;
        final List<Field> fields;
        final double[] values;
        long dueNanos;

        RepeatedCommand(CommandPlan.Bound plan, RandomGenerator random, long nowNanos) {
            this.plan = plan;
            fields = plan.type().arguments();
            values = new double[fields.size()];
            Arrays.setAll(values, i -> plan.arguments().get(i).first(fields.get(i), random));
            dueNanos = nowNanos + random.nextLong(plan.periodNanos());
        }

        void advance(RandomGenerator random) {
            Arrays.setAll(values, i -> plan.arguments().get(i).next(values[i], fields.get(i), random));
            dueNanos += plan.periodNanos();
        }
    }
}
