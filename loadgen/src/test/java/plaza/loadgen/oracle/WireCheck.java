package plaza.loadgen.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.Frame;

/**
 * Reads every frame that reaches one client as docs/protocol.md says, and not by the engine's code. Each bit after the
 * header must be accounted for by something that the session may see, whether or not the client would show it.
 */
final class WireCheck implements ClientListener {
    private final Oracle oracle;
    private final int id;
    private final Offer offer;
    private final Supplier<Client> client;
    private final Map<Integer, Entity> inView = new HashMap<>();
    private Schema schema;
    private Viewer viewer;
    private ByteBuffer bytes;
    private int bit;
    private long tick;
    private int indexBits;

    WireCheck(Oracle oracle, int id, Offer offer, Supplier<Client> client) {
        this.oracle = oracle;
        this.id = id;
        this.offer = offer;
        this.client = client;
    }

    @Override
    public void onFrameArrived(Frame frame) {
        schema = client.get().catalog().schema();
        require(client.get().wire() == 2 || !frame.defersFarUpdates(), "a client on wire 1 got distance tiers");
        // A world with nothing to hide is checked well enough by its mirrors, and sooner. But they read more than 1.0
        // can.
        if (schema.events().isEmpty() && offer != Offer.NO_FEATURES) {
            return;
        }

        viewer = oracle.viewerOf(client.get().avatar());
        bytes = frame.bytes();
        readHeader();
        inView.clear();
        for (Entity entity : viewer.viewAt(tick).entities()) {
            inView.put(Entity.indexOf(entity.key), entity);
        }
        while (bit < 8 * bytes.limit()) {
            int run = (int) bits(24);
            require(
                    (run & 3) != 3 || offer != Offer.NO_FEATURES,
                    "a client of release 1.0 got a run that it cannot read");
            if ((run & 3) == 3 && bytes.get(bit / 8) < 0) {
                readCompactUpdates(run >>> 2);
            } else if ((run & 3) == 3) {
                readNotices(bit + 8 * (run >>> 2));
            } else {
                readRecords(run & 3, run >>> 2);
            }
        }
    }

    private void readHeader() {
        bit = 8;
        long flags = bits(8);
        if ((flags & 1) != 0) {
            bits(32);
            skipVarints(2);
        }
        if ((flags & 6) == 6) {
            tick += varint();
            skipVarints(1);
            bit += (flags & 8) != 0 ? 64 : 0;
            skipVarints((flags & 16) != 0 ? 1 : 0);
            return;
        }
        skipVarints(2);
        tick = varint();
        skipVarints(2);
        bit += (flags & 8) != 0 ? 128 : 64;
        skipVarints((flags & 16) != 0 ? 4 : 2);
        indexBits = (int) bits(8) & 31;
    }

    private void readNotices(int end) {
        long flags = bits(8);
        if ((flags & 1) != 0) {
            require(varint() - 1 == viewer.avatar() && varint() <= viewer.orders.size(), "the status is wrong");
        }
        for (long number = (flags & 2) != 0 ? varint() : Long.MAX_VALUE; bit < end; number++) {
            require(number < viewer.events.size(), "an event was not meant for this session");
            readEvent(viewer.events.get((int) number));
        }
        require(bit == end, "the notices overrun");
    }

    private void readEvent(SentEvent sent) {
        long age = varint();
        skipVarints(age == 0 ? 1 : 2);
        EventType type = schema.events().get((int) bits(8));
        List<Object> values = type.fields().stream()
                .<Object>map(field -> switch (field.kind()) {
                    case TEXT -> new String(blob(), UTF_8);
                    case INT64 -> bits(64);
                    case BOOLEAN, INTEGER, DECIMAL -> (long) field.min() + varint();
                })
                .toList();
        require(
                tick - age == sent.tick() && type.equals(sent.type()) && values.equals(sent.expected()),
                "an event was not meant for this session");
    }

    private void readRecords(int kind, int count) {
        for (int i = 0; i < count; i++) {
            long name = bits(kind == 2 ? indexBits : indexBits + 16);
            if (kind == 0) {
                require(viewer.everSeen.contains(name), "a leave names an entity that was never in view");
                skipPadding();
            } else {
                Entity entity = inView.get(kind == 2 ? (int) name : Entity.indexOf(name));
                require(
                        entity != null && (kind == 2 || entity.key == name),
                        "a record is of an entity that is not in view");
                readFields(entity, kind == 2);
            }
        }
    }

    private void readCompactUpdates(int count) {
        require(client.get().wire() == 2, "a client on wire 1 got compact updates");
        int remainderBits = (int) bits(8) - 128;
        for (int i = 0, index = 0; i < count; i++) {
            index = i == 0 ? (int) bits(indexBits) : index + 1 + (unary() << remainderBits) + (int) bits(remainderBits);
            require(inView.containsKey(index), "a record is of an entity that is not in view");
            readCompactBody(inView.get(index));
        }
        skipPadding();
    }

    private void readCompactBody(Entity entity) {
        int form = (int) bits(2);
        List<Field> fields = entity.type.fields();
        if (form == 3) {
            readType(entity);
        }
        long mask = form == 3 ? bits(fields.size() + 1) : 1;
        require(mask != 0, "an empty update betrays a private change");
        if ((mask & 1) != 0) {
            int lowBits = List.of(3, 5, 8, 12).get(form == 3 ? (int) bits(2) : form);
            long xCodes = 1L << schema.space().x().bits();
            require(
                    bits(lowBits) == entity.code(0) % xCodes % (1 << lowBits)
                            && bits(lowBits) == entity.code(0) / xCodes % (1 << lowBits),
                    "a position is wrong");
        }
        for (int place = 1; place <= fields.size(); place++) {
            Field field = fields.get(place - 1);
            if ((mask >>> place & 1) != 0) {
                require(field.hasRange() && !field.isOwnerOnly(), "a compact update has a wide or private field");
                require(bits(field.bits()) == entity.code(place), "a field is not as the world wrote it");
            }
        }
    }

    private int unary() {
        int zeros = 0;
        while (bits(1) == 0) {
            zeros++;
        }
        return zeros;
    }

    private void readType(Entity entity) {
        int typeBits =
                Integer.SIZE - Integer.numberOfLeadingZeros(schema.entityTypes().size() - 1);
        require(schema.entityTypes().get((int) bits(typeBits)).equals(entity.type), "a record has the wrong type");
    }

    private void readFields(Entity entity, boolean isUpdate) {
        readType(entity);
        List<Field> fields = entity.type.fields();
        long mask = isUpdate ? bits(fields.size() + 1) : -1;
        boolean hasSecrets = fields.stream().anyMatch(Field::isOwnerOnly);
        boolean isOwners = hasSecrets && bits(1) == 1;
        require(!hasSecrets || isOwners == (entity.access.owner() == viewer), "a record has the wrong owner's flag");
        require(mask != 0 || viewer.everOwned.contains(entity.key), "an empty update betrays a private change");
        if ((mask & 1) != 0) {
            require(
                    bits(schema.space().x().bits() + schema.space().y().bits()) == entity.code(0),
                    "a position is wrong");
        }
        for (boolean numbers : new boolean[] {true, false}) {
            for (int place = 1; place <= fields.size(); place++) {
                Field field = fields.get(place - 1);
                boolean mayHave = isOwners || !field.isOwnerOnly();
                if ((mask >>> place & 1) != 0 && field.hasRange() == numbers && (mayHave || isUpdate)) {
                    require(mayHave, "a private field went to another session");
                    long code = field.kind() == Field.Kind.TEXT ? Entity.codeOf(blob()) : bits(field.bits());
                    require(code == entity.code(place), "a field is not as the world wrote it");
                }
            }
            skipPadding();
        }
    }

    private void skipPadding() {
        require(bits(-bit & 7) == 0, "padding is not zero");
    }

    private byte[] blob() {
        byte[] blob = new byte[(int) varint()];
        bytes.get(bit / 8, blob);
        bit += 8 * blob.length;
        return blob;
    }

    private void skipVarints(int count) {
        for (int i = 0; i < count; i++) {
            varint();
        }
    }

    private long varint() {
        long low = bits(8);
        return low < 0x80 ? low : low & 0x7F | varint() << 7;
    }

    private long bits(int count) {
        long value = 0;
        for (int i = 0; i < count; i++, bit++) {
            value |= (long) (bytes.get(bit / 8) >> bit % 8 & 1) << i;
        }
        return value;
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError("Client " + id + " at tick " + tick + ", on the wire: " + otherwise);
        }
    }
}
