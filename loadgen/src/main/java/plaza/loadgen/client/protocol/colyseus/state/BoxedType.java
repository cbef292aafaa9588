package plaza.loadgen.client.protocol.colyseus.state;

import java.math.BigInteger;

/** The primitive types that do not fit a double, named as the server names them, but in upper case. */
enum BoxedType implements ValueType {
    STRING,
    BIGINT64,
    BIGUINT64;

    Object read(SchemaReader in) {
        if (this == STRING) {
            return in.string();
        }
        long bits = in.i64();
        return bits >= 0 || this == BIGINT64 ? (Object) bits : new BigInteger(Long.toUnsignedString(bits));
    }
}
