package plaza.engine.options;

/** The kinds of option, in the order in which the reference lists them. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
public enum Group {
    LIMIT(
            "Limits",
            "A budget is a ceiling, never a reservation. When one binds, the engine counts that and carries on"
                    + " within it."),
    POLICY("Session policy", "How the server treats a client that loses frames, lags or sleeps."),
    SHAPE(
            "Shapes of the tick",
            "Each selects between real code paths that do equivalent work, so `plaza measure` can compare them.");

    private final String title;
    private final String summary;

    Group(String title, String summary) {
        this.title = title;
        this.summary = summary;
    }

    /**
     * The heading over the group's options.
     *
     * @hidden
     */
    public String title() {
        return title;
    }

    /**
     * What the group's options have in common.
     *
     * @hidden
     */
    public String summary() {
        return summary;
    }
}
