package plaza.engine.options;

/** What stays the same whichever value a shape of the tick takes, from the strongest promise to the weakest. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
public enum Sameness {
    BYTE("the same frames, byte for byte"),
    STATE("the same mirror after each frame"),
    CONVERGE("the same mirror once backlogs drain");

    private final String promise;

    Sameness(String promise) {
        this.promise = promise;
    }

    /**
     * The promise in words.
     *
     * @hidden
     */
    public String promise() {
        return promise;
    }
}
