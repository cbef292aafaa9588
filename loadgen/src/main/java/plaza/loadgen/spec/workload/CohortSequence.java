package plaza.loadgen.spec.workload;

import java.util.List;

/** The cohort of each client in turn. The shares hold among the first few clients as among all. */
final class CohortSequence {
    private final double[] shares;
    private final double[] owed;

    CohortSequence(List<Cohort> cohorts) {
        double total = cohorts.stream().mapToDouble(Cohort::weight).sum();
        shares = cohorts.stream().mapToDouble(cohort -> cohort.weight() / total).toArray();
        owed = new double[shares.length];
    }

    /** The place in the list of the next client's cohort. */
    int next() {
        int most = 0;
        for (int i = 0; i < owed.length; i++) {
            owed[i] += shares[i];
            most = owed[i] > owed[most] ? i : most;
        }
        owed[most]--;
        return most;
    }
}
