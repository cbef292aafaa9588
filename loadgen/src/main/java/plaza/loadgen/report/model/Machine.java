package plaza.loadgen.report.model;

/** Where a run's generator ran. It names no host and no user, so a report can be passed around. */
public record Machine(String os, String arch, int cores, String java, long maxHeapBytes) {
    public static Machine current() {
        Runtime runtime = Runtime.getRuntime();
        return new Machine(
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                runtime.availableProcessors(),
                Runtime.version().toString(),
                runtime.maxMemory());
    }

    public String describe() {
        return os + " " + arch + ", " + Amounts.count(cores, "core") + ", Java " + java;
    }
}
