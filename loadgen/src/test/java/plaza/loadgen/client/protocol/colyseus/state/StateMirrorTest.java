package plaza.loadgen.client.protocol.colyseus.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static plaza.loadgen.client.protocol.colyseus.state.Operation.ADD;
import static plaza.loadgen.client.protocol.colyseus.state.Operation.ADD_BY_ID;
import static plaza.loadgen.client.protocol.colyseus.state.Operation.CLEAR;
import static plaza.loadgen.client.protocol.colyseus.state.Operation.DELETE;
import static plaza.loadgen.client.protocol.colyseus.state.Operation.DELETE_BY_ID;
import static plaza.loadgen.client.protocol.colyseus.state.Operation.REVERSE;
import static plaza.loadgen.client.protocol.colyseus.state.Operation.SECTION;
import static plaza.loadgen.client.protocol.colyseus.state.Operation.SUBCLASS;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.protocol.colyseus.state.CollectionType.Kind;
import plaza.loadgen.client.protocol.colyseus.state.NumberType.Plain;

class StateMirrorTest implements StateMirror.Listener {
    // The ids of the root's collections, each one more than the index of its field.
    private static final int UNITS = 1;
    private static final int QUEUE = 2;
    private static final int SCORES = 3;

    // A unit's fields, and the class of a unit that has arrows too.
    private static final int HP = 0;
    private static final int NAME = 1;
    private static final int PET = 2;
    private static final int ARROWS = 3;
    private static final int ARCHER = 2;

    private final List<String> heard = new ArrayList<>();
    private int updateCount;
    private StateMirror mirror = mirrorOf(Dialect.SINCE_0_18);

    @Test
    void anObjectEntersWithItsFieldsAndLeavesWithAllThatItHeld() {
        long emptyBytes = heapBytesOnceUsed();
        apply(SECTION, UNITS, ADD, 0, "a", 10, SECTION, 10, ADD | HP, 99, ADD | NAME, "é", ADD | PET, 11);
        assertThat(at("units")).isEqualTo(Map.of("a", Map.of("hp", 99L, "name", "é", "pet", Map.of())));

        apply(SECTION, UNITS, DELETE, 0);
        assertThat(heard).containsExactly("enter 10", "leave 10");
        assertThat(mirror.heapBytes()).isEqualTo(emptyBytes);
    }

    @Test
    void anEntityThatMovesToAnotherCollectionNeitherLeavesNorEnters() {
        apply(SECTION, UNITS, ADD, 0, "a", 10, SECTION, 10, ADD | HP, 5);
        apply(SECTION, UNITS, DELETE, 0, SECTION, QUEUE, ADD, 0, 10);
        assertThat(heard).containsExactly("enter 10");
        assertThat(at("queue")).isEqualTo(List.of(Map.of("hp", 5L)));
    }

    @Test
    void anEntityIsUpdatedOnceInAPatchHoweverManyOfItsPartsChange() {
        apply(SECTION, UNITS, ADD, 0, "a", 10, SECTION, 10, ADD | PET, 11, SECTION, 11, ADD | HP, 1);
        assertThat(updateCount).isZero();
        apply(SECTION, 10, HP, 2, NAME, "n", SECTION, 11, HP, 3);
        assertThat(updateCount).isOne();
    }

    @Test
    void anObjectOfASubclassHasItsOwnFieldsAfterItsParents() {
        apply(SECTION, QUEUE, ADD, 0, 10, SUBCLASS, ARCHER, SECTION, 10, ADD | HP, 1, ADD | ARROWS, 12);
        assertThat(at("queue.0")).isEqualTo(Map.of("hp", 1L, "arrows", 12L));
    }

    @Test
    void positionsInAnArrayHoldUntilTheEndOfTheSection() {
        apply(SECTION, SCORES, ADD, 0, 10, ADD, 1, 11, ADD, 2, 12, ADD, 3, 13);
        apply(SECTION, SCORES, DELETE, 0, DELETE, 2, 0, 3, 14);
        assertThat(at("scores")).isEqualTo(List.of(11L, 14L));
        apply(SECTION, SCORES, REVERSE);
        assertThat(at("scores")).isEqualTo(List.of(14L, 11L));
        apply(SECTION, SCORES, CLEAR);
        assertThat(at("scores")).isEqualTo(List.of());
    }

    @ParameterizedTest
    @CsvSource({"BEFORE_0_18, '[10, 12]'", "SINCE_0_18, '[10, 12, 11]'"})
    void anAdditionInsideAnArrayMeansWhatTheServersVersionMeans(Dialect dialect, String expected) {
        mirror = mirrorOf(dialect);
        apply(SECTION, SCORES, ADD, 0, 10, ADD, 1, 11);
        apply(SECTION, SCORES, ADD, 1, 12);
        assertThat(at("scores")).hasToString(expected);
    }

    @Test
    void aViewAddsAndRemovesAnArraysItemsByTheirIds() {
        apply(SECTION, QUEUE, ADD_BY_ID, 10, 10, ADD_BY_ID, 11, 11, ADD_BY_ID, 10, 10);
        apply(SECTION, QUEUE, DELETE_BY_ID, 10);
        assertThat(heard).containsExactly("enter 10", "enter 11", "leave 10");
    }

    @Test
    void aPatchThatRefersToWhatTheMirrorLacksSaysSoAndItsOtherSectionsStillApply() {
        byte[] unknownObject = bytes(SECTION, 77, HP, 1, SECTION, SCORES, ADD, 0, 5);
        byte[] unknownField = bytes(ADD | 9, 1);
        byte[] unknownItem = bytes(SECTION, UNITS, 0, 4, 77);
        assertThat(List.of(unknownObject, unknownField, unknownItem))
                .noneMatch(patch -> mirror.apply(patch, 0, patch.length));
        assertThat(at("scores")).isEqualTo(List.of(5L));
    }

    @Test
    void anObjectInsideItselfReadsAsEmptyThere() {
        apply(SECTION, QUEUE, ADD, 0, 10, SECTION, 10, ADD | PET, 10);
        assertThat(at("queue")).hasToString("[{pet={}}]");
    }

    @Test
    void aPatchThatIsCutShortIsRefused() {
        assertThatThrownBy(() -> apply(SECTION, UNITS, ADD, 0, 0xA5, 1)).isInstanceOf(WireException.class);
    }

    @Test
    void aStateThatGrowsWithoutEndIsRefusedAtTheLimit() {
        ByteWriter patch = new ByteWriter().u8(SECTION).u8(QUEUE);
        for (int i = 0; i < 400_000; i++) {
            patch.u8(ADD).u8(0xCE).u32(i).u8(0xCE).u32(i + 10);
        }
        assertThatThrownBy(() -> mirror.apply(patch.array(), 0, patch.length()))
                .hasMessage("the room's state takes more than 32 MiB");
    }

    @Test
    void aChangeOfNumbersAllocatesNothing() {
        apply(SECTION, UNITS, ADD, 0, "a", 10);
        byte[] patch = bytes(SECTION, 10, HP, 0xCD, 0x34, 0x12);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 100_000; i++) {
            mirror.apply(patch, 0, patch.length);
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
        assertThat(at("units.a.hp")).isEqualTo(0x1234L);
    }

    @Override
    public void onEnter(StateObject entity) {
        heard.add("enter " + entity.id());
    }

    @Override
    public void onLeave(StateObject entity) {
        heard.add("leave " + entity.id());
    }

    @Override
    public void onUpdates(int count) {
        updateCount = count;
    }

    /** A collection keeps the room for an item that it has had. */
    private long heapBytesOnceUsed() {
        apply(SECTION, UNITS, ADD, 0, "a", 9);
        apply(SECTION, UNITS, DELETE, 0);
        heard.clear();
        return mirror.heapBytes();
    }

    private StateMirror mirrorOf(Dialect dialect) {
        ObjectType unit = new ObjectType();
        ObjectType archer = new ObjectType();
        for (ObjectType type : List.of(unit, archer)) {
            type.add("hp", Plain.NUMBER).add("name", BoxedType.STRING).add("pet", unit);
        }
        archer.add("arrows", Plain.UINT8);
        ObjectType root = new ObjectType()
                .add("units", new CollectionType(Kind.MAP, "units", unit))
                .add("queue", new CollectionType(Kind.ARRAY, "queue", unit))
                .add("scores", new CollectionType(Kind.ARRAY, "scores", Plain.NUMBER));
        StateMirror made =
                new StateMirror(new StateSchema(dialect, root, Map.of(0, root, 1, unit, ARCHER, archer)), this);
        byte[] fullState = bytes(ADD, UNITS, ADD | 1, QUEUE, ADD | 2, SCORES);
        made.apply(fullState, 0, fullState.length);
        return made;
    }

    private void apply(Object... parts) {
        byte[] patch = bytes(parts);
        assertThat(mirror.apply(patch, 0, patch.length)).isTrue();
    }

    private Object at(String path) {
        return Message.of(mirror.root().tree()).at(path).value();
    }

    /** Takes bytes and short texts. */
    private static byte[] bytes(Object... parts) {
        ByteWriter out = new ByteWriter();
        for (Object part : parts) {
            if (part instanceof String text) {
                byte[] utf8 = text.getBytes(UTF_8);
                out.u8(0xA0 | utf8.length).raw(utf8, 0, utf8.length);
            } else {
                out.u8((Integer) part);
            }
        }
        return out.toArray();
    }
}
