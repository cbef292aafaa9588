package plaza.loadgen.capture.diff;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where two steps differ. A value is null if it is absent.
 *
 * @param entity its index, or null for an event or a part of a frame's header
 * @param type the name of the entity's type or of the event's, where it is known
 */
record Detail(
        @Nullable Integer entity,
        @Nullable String type,
        String field,
        @Nullable Object a,
        @Nullable Object b) {
    private static final Map<String, Object> ABSENT = Map.of(DecodedStep.PRESENT, false);
    private static final Detail ONLY_ENCODING = new Detail(null, null, "encoding", null, null);

    /** Entities come before the header, whose digests only repeat that some entity differs. */
    static Detail byIndex(DecodedStep a, DecodedStep b) {
        Object tick = a.header().get("tick");
        if (!Objects.equals(tick, b.header().get("tick"))) {
            return new Detail(null, null, "frame_tick", tick, b.header().get("tick"));
        }
        Set<Integer> indexes = new TreeSet<>(a.entities().keySet());
        indexes.addAll(b.entities().keySet());
        Map<String, Object> absent = a.header().isEmpty() ? ABSENT : Map.of();
        return indexes.stream()
                .flatMap(index -> between(
                        index,
                        a.entities().getOrDefault(index, absent),
                        b.entities().getOrDefault(index, absent)))
                .findFirst()
                .or(() -> between(null, a.header(), b.header()).findFirst())
                .orElse(ONLY_ENCODING);
    }

    /** Takes the first entity that has no equal on the other side, and sets it against the most similar one that has none either. */
    static Detail withoutKeys(DecodedStep keyedA, DecodedStep keyedB) {
        DecodedStep a = keyedA.withoutKeys();
        DecodedStep b = keyedB.withoutKeys();
        SortedMap<Integer, Map<String, Object>> onlyInA = unmatched(a, b);
        SortedMap<Integer, Map<String, Object>> onlyInB = unmatched(b, a);
        if (onlyInA.isEmpty()) {
            return onlyInB.entrySet().stream()
                    .flatMap(entity -> between(entity.getKey(), ABSENT, entity.getValue()))
                    .findFirst()
                    .orElse(ONLY_ENCODING);
        }
        Map<String, Object> ours = requireNonNull(onlyInA.get(onlyInA.firstKey()));
        Map<String, Object> theirs = onlyInB.values().stream()
                .filter(other -> Objects.equals(other.get(DecodedStep.TYPE), ours.get(DecodedStep.TYPE)))
                .min(Comparator.comparingLong(
                        other -> between(null, ours, other).count()))
                .orElse(ABSENT);
        return between(onlyInA.firstKey(), ours, theirs).findFirst().orElse(ONLY_ENCODING);
    }

    static Detail ofEvents(DecodedStep a, DecodedStep b) {
        return between(
                        null,
                        a.header().isEmpty() ? ABSENT : a.header(),
                        b.header().isEmpty() ? ABSENT : b.header())
                .findFirst()
                .orElse(ONLY_ENCODING);
    }

    /** Each entity of {@code others} matches at most one of {@code step}, so that duplicates count. */
    private static SortedMap<Integer, Map<String, Object>> unmatched(DecodedStep step, DecodedStep others) {
        Map<Long, Integer> spareByHash = new HashMap<>();
        others.entities().values().forEach(fields -> spareByHash.merge(DecodedStep.hashOf(fields), 1, Integer::sum));
        SortedMap<Integer, Map<String, Object>> unmatched = new TreeMap<>();
        step.entities().forEach((index, fields) -> {
            if (spareByHash.merge(DecodedStep.hashOf(fields), -1, Integer::sum) < 0) {
                unmatched.put(index, fields);
            }
        });
        return unmatched;
    }

    private static Stream<Detail> between(@Nullable Integer entity, Map<String, Object> a, Map<String, Object> b) {
        Set<String> names = new LinkedHashSet<>(a.keySet());
        names.addAll(b.keySet());
        String type = (String) (a.containsKey(DecodedStep.TYPE) ? a : b).get(DecodedStep.TYPE);
        return names.stream()
                .filter(name -> !DecodedStep.areSame(a.get(name), b.get(name)))
                .map(name -> new Detail(
                        entity, type, name, DecodedStep.decode(a.get(name)), DecodedStep.decode(b.get(name))));
    }
}
