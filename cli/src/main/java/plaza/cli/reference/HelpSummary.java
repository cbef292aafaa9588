package plaza.cli.reference;

/** Shortens help for places that have room for one line. */
public final class HelpSummary {
    private HelpSummary() {}

    public static String of(String text) {
        int end = text.indexOf(". ");
        return end < 0 ? text : text.substring(0, end + 1);
    }
}
