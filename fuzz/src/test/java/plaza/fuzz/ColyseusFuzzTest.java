package plaza.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.client.protocol.colyseus.state.Dialect;
import plaza.loadgen.client.protocol.colyseus.state.StateCollection;
import plaza.loadgen.client.protocol.colyseus.state.StateMirror;
import plaza.loadgen.client.protocol.colyseus.state.StateObject;
import plaza.loadgen.client.protocol.colyseus.state.StateSchema;

class ColyseusFuzzTest {
    /** A map and an array of objects, an array of numbers, and in each object a text and another object. */
    static final String SCHEMA =
            "8001ff0180000280010780020bff0280008203ff03800004800105800206ff0480a16d81a36d61708201ff0580a16181a561"
                    + "727261798201ff0680a16e81a5617272617982ff83a66e756d626572ff0780018208ff0880000980010aff0980a46e616d65"
                    + "81a6737472696e67ff0a80a2617481a37265668202ff0b8002820cff0c80000dff0d80a17881a66e756d626572";

    static final List<String> PATCHES = List.of(
            "800181028203ff018000a16b04ff02800006800108ff03800001800102ff0480a1758105ff0580cd2c01ff0680a1758107ff"
                    + "0780cd2c01ff0880a1758109ff0980cd2c01",
            "ff022106ff03800003ff018001a16c08",
            "ff014000ff020aff030f");

    static Stream<byte[]> seeds() {
        return Stream.of(Dialect.values())
                .map(dialect -> Step.join(Stream.concat(Stream.of(SCHEMA), PATCHES.stream())
                        .map(hex ->
                                new Step(dialect.ordinal(), 0, 0, HexFormat.of().parseHex(hex)))
                        .toList()));
    }

    /** The first step is the schema, and the others are patches. */
    @MethodSource("seeds")
    @FuzzTest
    void whateverARoomSendsIsRefusedOrLeavesAMirrorThatKnowsItsEntities(byte[] input) {
        List<Step> steps = Step.parse(input);
        if (steps.isEmpty()) {
            return;
        }
        Entities entities = new Entities();
        try {
            Step first = steps.get(0);
            StateMirror mirror =
                    new StateMirror(StateSchema.read(first.kindAmong(Dialect.values()), first.payload()), entities);
            for (Step patch : steps.subList(1, steps.size())) {
                mirror.apply(patch.payload(), 0, patch.payload().length);
                assertThat(itemsOf(mirror)).isEqualTo(entities.present);
                assertThat(entities.present).allMatch(entity -> mirror.entity(entity.id()) == entity);
            }
        } catch (WireException refusal) {
            assertThat(refusal.close().reason()).isNotBlank();
        }
    }

    private static Set<Object> itemsOf(StateMirror mirror) {
        Set<Object> items = new HashSet<>();
        for (StateCollection collection : mirror.entityCollections()) {
            for (int position = 0; position < collection.size(); position++) {
                items.add(collection.item(position));
            }
        }
        return items;
    }

    private static final class Entities implements StateMirror.Listener {
        final Set<StateObject> present = new HashSet<>();

        @Override
        public void onEnter(StateObject entity) {
            assertThat(present.add(entity)).isTrue();
        }

        @Override
        public void onLeave(StateObject entity) {
            assertThat(present.remove(entity)).isTrue();
        }
    }
}
