package plaza.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/**
 * One thing that happens in a fuzzer's input. Steps end in a marker and carry no length, so that a mutation which
 * lengthens one leaves the others as they were.
 */
record Step(int kind, int who, int delay, byte[] payload) {
    private static final String END = "#~#";
    private static final int HEAD_BYTES = 3;
    private static final int LONGEST_EVEN_DELAY = 200;
    private static final long DELAY_UNIT_NANOS = 5_000_000;

    static List<Step> parse(byte[] input) {
        return Arrays.stream(new String(input, ISO_8859_1).split(END))
                .map(step -> step.getBytes(ISO_8859_1))
                .filter(step -> step.length >= HEAD_BYTES)
                .map(step -> new Step(
                        step[0] & 0xFF,
                        step[1] & 0xFF,
                        step[2] & 0xFF,
                        Arrays.copyOfRange(step, HEAD_BYTES, step.length)))
                .toList();
    }

    static byte[] join(List<Step> steps) {
        ByteArrayOutputStream input = new ByteArrayOutputStream();
        for (Step step : steps) {
            input.writeBytes(new byte[] {(byte) step.kind, (byte) step.who, (byte) step.delay});
            input.writeBytes(step.payload);
            input.writeBytes(END.getBytes(ISO_8859_1));
        }
        return input.toByteArray();
    }

    /** The delay that goes from one time to a later one, on a grid so that errors do not add up. */
    static int delayBetween(long fromNanos, long toNanos) {
        return (int)
                Math.max(0, Math.min(LONGEST_EVEN_DELAY, toNanos / DELAY_UNIT_NANOS - fromNanos / DELAY_UNIT_NANOS));
    }

    /** The time since the step before: in even steps up to a second, and above that in doublings up to months. */
    long delayNanos() {
        return delay <= LONGEST_EVEN_DELAY ? delay * DELAY_UNIT_NANOS : 1L << (30 + (delay - LONGEST_EVEN_DELAY) / 2);
    }

    <T> T kindAmong(T[] kinds) {
        return kinds[kind % kinds.length];
    }
}
