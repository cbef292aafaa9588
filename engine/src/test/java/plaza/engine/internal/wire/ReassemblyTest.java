package plaza.engine.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import plaza.engine.catalog.Catalog;

class ReassemblyTest {
    private final Reassembly reassembly = new Reassembly();
    private final List<byte[]> whole = new ArrayList<>();

    @Test
    void partsInAnyOrderAndWithRepeatsGiveTheirMessageOnce() {
        Random random = new Random(1);
        for (int number = 0; number < 200; number++) {
            byte[] message = new byte[Datagrams.MAX_BYTES + random.nextInt(20_000)];
            random.nextBytes(message);
            List<byte[]> parts = split(number, message);
            parts.addAll(List.copyOf(parts.subList(0, random.nextInt(parts.size()))));
            Collections.shuffle(parts, random);
            whole.clear();
            parts.forEach(this::accept);
            assertThat(whole).containsExactly(message);
        }
    }

    @Test
    void onePartOfTheLargestMessageSetsNoRoomAsideForTheRest() {
        List<byte[]> parts = split(0, new byte[Catalog.MAX_FRAME_BYTES]);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        accept(parts.get(parts.size() - 1));
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(1 << 20);
    }

    private void accept(byte[] part) {
        reassembly.accept(part, 0, part.length, Catalog.MAX_FRAME_BYTES, into(whole));
    }

    private static List<byte[]> split(int number, byte[] message) {
        List<byte[]> parts = new ArrayList<>();
        new Datagrams().split(7, number, message, 0, message.length, into(parts));
        return parts;
    }

    private static ByteSink into(List<byte[]> list) {
        return (bytes, offset, length) -> list.add(Arrays.copyOfRange(bytes, offset, offset + length));
    }
}
