package plaza.engine.internal.interest;

import java.util.Arrays;
import java.util.List;
import plaza.engine.internal.support.collections.Bits;

/** Sorts views by a small number in linear time. Those with the same number come out in reverse order. */
final class ViewBuckets {
    /** Lists by bucket, linked through {@link #next}. A view is its index plus one, so 0 ends a list. */
    private int[] first = {};

    private int[] next = {};
    private final Bits inUse = new Bits();
    private int count;

    /** Takes the number of the next view. */
    void add(int bucket) {
        if (bucket >= first.length) {
            first = Arrays.copyOf(first, 2 * bucket + 1);
        }
        if (count == next.length) {
            next = Arrays.copyOf(next, 2 * count + 1);
        }
        inUse.set(bucket);
        next[count++] = first[bucket];
        first[bucket] = count;
    }

    /** Fills a list with the views whose numbers were added, in order of those, and starts afresh. */
    void drain(List<View> views, List<View> sorted) {
        sorted.clear();
        for (int bucket = inUse.next(0); bucket >= 0; bucket = inUse.next(bucket + 1)) {
            for (int each = first[bucket]; each != 0; each = next[each - 1]) {
                sorted.add(views.get(each - 1));
            }
            first[bucket] = 0;
        }
        inUse.clear();
        count = 0;
    }
}
