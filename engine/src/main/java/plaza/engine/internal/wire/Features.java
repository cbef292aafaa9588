package plaza.engine.internal.wire;

import java.util.stream.Stream;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;

/** The additions to the protocol, a bit for each. HELLO offers some, and WELCOME names those that are in force. */
public final class Features {
    public static final long NONE = 0;
    /** Texts, 64-bit integers, private fields, events, reliable commands and the run of notices. */
    public static final long EXTENDED = 1;
    /** Runs of compact updates, short headers and distance tiers. Users know it as wire 2. */
    public static final long COMPACT = 2;

    /** All that this release speaks. */
    public static final long KNOWN = EXTENDED | COMPACT;

    private Features() {}

    /** Those that a client offers in order to get wire 1 or wire 2. */
    public static long offeredFor(int wire) {
        return wire == 1 ? KNOWN & ~COMPACT : KNOWN;
    }

    /** Those without which a client cannot follow a schema. */
    public static long neededBy(Schema schema) {
        Stream<Field> fields = Stream.concat(
                schema.entityTypes().stream().flatMap(type -> type.fields().stream()),
                schema.commands().stream().flatMap(type -> type.arguments().stream()));
        boolean isExtended = !schema.events().isEmpty()
                || schema.commands().stream().anyMatch(CommandType::isReliable)
                || fields.anyMatch(field -> !field.hasRange() || field.isOwnerOnly());
        return isExtended ? EXTENDED : NONE;
    }

    /** Reads the features that may end a message. */
    static long read(ByteReader in) {
        return in.remaining() == 0 ? NONE : in.varint();
    }

    /** Ends a message with features, unless there are none. */
    static ByteWriter write(ByteWriter out, long features) {
        return features == NONE ? out : out.varint(features);
    }
}
