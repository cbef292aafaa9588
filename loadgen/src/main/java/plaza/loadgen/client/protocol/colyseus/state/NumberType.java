package plaza.loadgen.client.protocol.colyseus.state;

import plaza.engine.internal.wire.WireException;

/** A type whose values fit a double, so that an object holds them unboxed. */
sealed interface NumberType extends ValueType {
    double read(SchemaReader in);

    /** The value as a bot sees it. */
    default Object box(double value) {
        return this == Plain.BOOLEAN ? (Object) (value != 0) : JavaScriptNumbers.box(value);
    }

    /** Named as the server names them, but in upper case. */
    enum Plain implements NumberType {
        BOOLEAN,
        NUMBER,
        INT8,
        UINT8,
        INT16,
        UINT16,
        INT32,
        UINT32,
        INT64,
        UINT64,
        FLOAT32,
        FLOAT64;

        @Override
        public double read(SchemaReader in) {
            return switch (this) {
                case BOOLEAN, UINT8 -> in.u8();
                case NUMBER -> in.number();
                case INT8 -> (byte) in.u8();
                case INT16 -> (short) in.u16();
                case UINT16 -> in.u16();
                case INT32 -> in.i32();
                case UINT32 -> in.u32();
                case INT64 -> (double) in.i64();
                case UINT64 -> in.u64();
                case FLOAT32 -> in.f32();
                case FLOAT64 -> in.f64();
            };
        }
    }

    /** A number in a range, sent as a count of equal steps from its start. */
    record Quantized(Plain count, double min, double range, double steps) implements NumberType {
        static Quantized of(double min, double max, int bits, boolean wraps) {
            Plain count = switch (bits) {
                case 8 -> Plain.UINT8;
                case 16 -> Plain.UINT16;
                case 32 -> Plain.UINT32;
                default -> throw new WireException("a quantized field has " + bits + " bits");
            };
            double values = 1L << bits;
            // A range that is centred on zero has an even number of steps, so that zero is one of its values.
            double clampedSteps = min == -max ? values - 2 : values - 1;
            return new Quantized(count, min, max - min, wraps ? values : clampedSteps);
        }

        @Override
        public double read(SchemaReader in) {
            return min + count.read(in) / steps * range;
        }
    }
}
