package plaza.loadgen.capture.inspect;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import plaza.engine.internal.support.text.Names;
import plaza.loadgen.capture.FrameRecords;

/** Decides which kinds of line a {@link Dump} gives. */
public final class DumpKinds {
    private DumpKinds() {}

    /** Those that are named, or else all but states and the records within frames. A filter on entities implies the records. */
    public static Set<String> choose(List<String> names, boolean filtersEntities, boolean wantsRecords) {
        Set<String> chosen = new HashSet<>();
        for (String name : names) {
            chosen.add(Dump.KINDS.stream()
                    .filter(known -> Names.fold(known).equals(Names.fold(name)))
                    .findFirst()
                    .orElseThrow(() -> Names.unknown("kind", name, Dump.KINDS)));
        }
        if (names.isEmpty() && !filtersEntities) {
            chosen.addAll(Dump.KINDS);
            chosen.removeAll(FrameRecords.KINDS);
            chosen.remove(MessageDump.STATE);
        }
        if (wantsRecords || (filtersEntities && Collections.disjoint(chosen, FrameRecords.KINDS))) {
            chosen.addAll(FrameRecords.KINDS);
        }
        return chosen;
    }
}
