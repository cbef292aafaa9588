package plaza.bench;

/** What start-up times are compared with. */
public final class Empty {
    private Empty() {}

    public static void main(String[] args) {}
}
