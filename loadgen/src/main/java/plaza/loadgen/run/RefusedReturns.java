package plaza.loadgen.run;

import java.util.List;

/** The clients that another protocol's server had admitted, and turned away for good when they came back. */
record RefusedReturns(long clients, String lastReason) {
    static final RefusedReturns NONE = new RefusedReturns(0, "");

    RefusedReturns plus(List<String> reasons) {
        return reasons.isEmpty() ? this : new RefusedReturns(clients + reasons.size(), reasons.get(reasons.size() - 1));
    }
}
