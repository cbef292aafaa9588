package plaza.loadgen.client.protocol.colyseus.state;

/** JavaScript has one type of number, where a bot expects whole ones apart. */
public final class JavaScriptNumbers {
    private JavaScriptNumbers() {}

    /** Whether it is whole, and so small that no other whole number rounds to it. */
    public static boolean isSafeInteger(double value) {
        return value == (long) value && Math.abs(value) < 0x1p53;
    }

    /** A Long or a Double. */
    public static Object box(double value) {
        return isSafeInteger(value) ? (Object) (long) value : (Object) value;
    }
}
