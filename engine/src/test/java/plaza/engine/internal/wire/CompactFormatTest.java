package plaza.engine.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.internal.support.collections.IndexSorter;
import plaza.engine.rules.Keys;

class CompactFormatTest {
    private static final int X_BITS = 14;
    private static final int MOST_X = (1 << X_BITS) - 1;
    private static final int MOST_Y = 100;
    private static final Space SPACE = Space.of(0, 0, MOST_X, MOST_Y, 1);
    private static final EntityType TANK = EntityType.of(
            "tank", Field.integer("fuel", 0, 1000), Field.integer("serial", 0, 1L << 50), Field.text("name", 8));
    private static final RecordFormat FORMAT =
            new RecordFormat(new Catalog(Schema.of("test", SPACE, EntityType.of("rock"), TANK), 4, 1024, 1024));
    private static final RowLayout LAYOUT = FORMAT.layout(1);

    private final CompactFormat format = new CompactFormat(FORMAT);
    private final CompactReader in = new CompactReader(FORMAT);
    private final SplittableRandom random = new SplittableRandom(1);
    private final byte[] bytes = new byte[8192];

    @Test
    void anyPositionWithinTheStepsBecomesTheNewOne() {
        for (int trial = 0; trial < 20_000; trial++) {
            int steps = (1 << random.nextInt(1, 12)) - 1;
            int x = random.nextBoolean() ? random.nextInt(MOST_X + 1) : MOST_X * random.nextInt(2);
            int y = random.nextInt(MOST_Y + 1);
            int fuel = random.nextBoolean() ? 0 : random.nextInt(1, 1000);
            long[] now = row(x, y, fuel);
            long[] held = row(near(x, steps, MOST_X), near(y, steps, MOST_Y), 0);
            open(3, new int[] {5}, format.body(1, fuel == 0 ? 0b01 : 0b11, steps, now, 0));
            in.next();
            in.applyTo(held, 0);
            assertThat(held).isEqualTo(now);
        }
    }

    @Test
    void aMoveOfThreeStepsTakesOneByteBesidesItsName() {
        assertThat(CompactFormat.length(format.body(1, 1, 3, row(9, 9, 0), 0))).isEqualTo(8);
    }

    @Test
    void aJumpATextAndALongRecordHaveNoCompactForm() {
        long[] row = row(9, 9, 0);
        assertThat(List.of(
                        format.body(1, 0b1, 2048, row, 0),
                        format.body(1, 0b1000, 0, row, 0),
                        format.body(1, 0b110, 0, row, 0)))
                .containsOnly(CompactFormat.NONE);
    }

    @Test
    void indexesComeBackHoweverTheyAreSpreadAndStayWithinTheRoomThatIsKept() {
        for (int trial = 0; trial < 2_000; trial++) {
            int indexBits = random.nextInt(1, Keys.MAX_INDEX_BITS + 1);
            int crowdBits = random.nextInt(1, indexBits + 1);
            int[] indexes = random.ints(random.nextInt(1, 400))
                    .map(bits -> bits >>> -(random.nextInt(100) == 0 ? indexBits : crowdBits))
                    .distinct()
                    .toArray();
            int length = open(indexBits, indexes, format.body(1, 1, 3, row(9, 9, 0), 0));
            for (int index : IntStream.of(indexes).sorted().toArray()) {
                in.next();
                assertThat(in.index()).isEqualTo(index);
            }
            assertThat(in.end()).isEqualTo(length);
            int mostBits = indexes.length * (indexBits + CompactFormat.NAME_OVERHEAD_BITS + 8);
            assertThat(length).isLessThanOrEqualTo(CompactFormat.RUN_OVERHEAD_BYTES + mostBits / 8);
        }
    }

    @Test
    void aRunThatPromisesMoreThanItHasIsCutShort() {
        open(8, new int[] {7}, format.body(1, 1, 3, row(9, 9, 0), 0));
        in.next();
        assertThatThrownBy(in::next).isInstanceOf(WireException.class).hasMessageContaining("cut short");
    }

    /** Writes a run in which each of these indexes has the same body, opens it, and gives its length. */
    private int open(int indexBits, int[] indexes, long body) {
        IndexSorter sorter = new IndexSorter();
        sorter.clear(indexBits);
        IntStream.of(indexes).forEach(index -> sorter.add(index, body));
        sorter.sort();
        int length = CompactFormat.writeRun(
                bytes, 0, indexBits, sorter.sortedIndexes(), sorter.sortedValues(), indexes.length);
        in.open(bytes, Runs.HEADER_BYTES, length, indexBits);
        return length;
    }

    private int near(int code, int steps, int most) {
        int offset = random.nextBoolean() ? random.nextInt(-steps, steps + 1) : steps * random.nextInt(-1, 2);
        return Math.max(0, Math.min(most, code + offset));
    }

    private static long[] row(long x, long y, int fuel) {
        long[] row = new long[LAYOUT.words()];
        LAYOUT.set(row, 0, 0, x | y << X_BITS);
        LAYOUT.set(row, 0, 1, fuel);
        return row;
    }
}
