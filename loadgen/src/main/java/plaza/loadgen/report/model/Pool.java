package plaza.loadgen.report.model;

/** The server's memory pools. */
public enum Pool implements Keyed {
    FRAME("FramePoolBudgetBytes"),
    INGRESS("IngressPoolBudgetBytes"),
    STATE("StatePoolBudgetBytes");

    private final String option;

    Pool(String option) {
        this.option = option;
    }

    public String option() {
        return option;
    }
}
