package plaza.engine.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.rules.Keys;

class MirrorTest {
    private static final Field MOOD = Field.integer("mood", 0, 7);
    private static final RecordFormat FORMAT = new RecordFormat(
            new Catalog(Schema.of("test", Space.of(0, 0, 1, 1, 1), EntityType.of("thing", MOOD)), 1024, 1024, 4));

    @Test
    void itHoldsWhatAMapWouldAndItsHashesDependOnNothingElse() {
        SplittableRandom random = new SplittableRandom(1);
        Mirror mirror = new Mirror(FORMAT);
        Map<Integer, long[]> model = new TreeMap<>();
        for (int step = 0; step < 3000; step++) {
            int index = random.nextInt(60);
            long key = Keys.of(index, random.nextInt(2));
            int mood = random.nextInt(8);
            int action = random.nextInt(3);
            if (action == 0) {
                enter(mirror, key, mood);
                model.put(index, new long[] {key, mood});
            } else if (action == 1) {
                mirror.remove(key);
                model.computeIfPresent(index, (unused, held) -> held[0] == key ? null : held);
            } else if (model.containsKey(index)) {
                int row = mirror.rowToUpdate(index, 0);
                FORMAT.layout(0).set(mirror.active.rows, row + 1, 1, mood);
                model.get(index)[1] = mood;
            }

            Mirror fresh = new Mirror(FORMAT);
            model.values().forEach(held -> enter(fresh, held[0], held[1]));
            assertThat(mirror.keys())
                    .containsExactly(
                            model.values().stream().mapToLong(held -> held[0]).toArray());
            assertThat(new long[] {mirror.keyDigest(), mirror.valueDigest(), mirror.fingerprint()})
                    .containsExactly(fresh.keyDigest(), fresh.valueDigest(), fresh.fingerprint());
        }
        long before = mirror.fingerprint();
        mirror.corrupt(0, true);
        assertThat(mirror.fingerprint()).isNotEqualTo(before);
    }

    @Test
    void aCursorThatSkipsWhatIsFarStopsAtTheEntitiesThatAFullWalkFindsNear() {
        Space space = Space.of(-20, 5, 30, 90, 0.25);
        RecordFormat format =
                new RecordFormat(new Catalog(Schema.of("test", space, EntityType.of("thing", MOOD)), 1024, 1024, 4));
        SplittableRandom random = new SplittableRandom(1);
        Mirror mirror = new Mirror(format);
        for (int index = 0; index < 200; index++) {
            format.layout(0)
                    .set(
                            mirror.incoming,
                            0,
                            0,
                            random.nextLong(201)
                                    | random.nextLong(341) << space.x().bits());
            format.layout(0).set(mirror.incoming, 0, 1, 7);
            mirror.put(Keys.of(index, 0), 0, false);
            if (index % 3 == 0) {
                mirror.rowToUpdate(index, 0);
            }
        }
        // The first is the corner at which a free row would seem to be.
        for (double[] point : new double[][] {{-20, 5}, {0, 40}, {30, 90}}) {
            List<Long> near = new ArrayList<>();
            for (Cursor each = mirror.cursor(); each.next(); ) {
                if (Math.hypot(each.x() - point[0], each.y() - point[1]) < 20.1) {
                    near.add(each.key());
                }
            }
            List<Long> stops = new ArrayList<>();
            for (Cursor each = mirror.cursor(); each.nextNearer(point[0], point[1], 20.1 * 20.1); ) {
                stops.add(each.key());
            }

            assertThat(stops).isEqualTo(near).hasSizeBetween(5, 100);
        }
    }

    private static void enter(Mirror mirror, long key, long mood) {
        FORMAT.layout(0).set(mirror.incoming, 0, 1, mood);
        mirror.put(key, 0, false);
    }
}
