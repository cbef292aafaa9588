package plaza.loadgen.report.view;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Puts a report's workload into words. An entry that it does not know, it gives by name and value. */
final class WorkloadText {
    private static final String COHORT = "cohort ";
    /** A ramp and then a steady load, which the run's time tells already. */
    private static final String PLAIN_STAGES = "\\S+ to (\\d+), \\S+ to \\1";

    private WorkloadText() {}

    /** Such as "100 clients over ws in town at 20 Hz; 4 commands/s each". */
    static String of(Map<String, String> workload) {
        Map<String, String> rest = new LinkedHashMap<>(workload);
        rest.keySet().removeIf(name -> name.startsWith(COHORT));
        rest.remove("link", "clear");
        rest.computeIfPresent("stages", (name, stages) -> stages.matches(PLAIN_STAGES) ? null : stages);

        List<String> phrases = new ArrayList<>();
        take(rest, "clients", phrases, count -> count + (count.equals("1") ? " client" : " clients"));
        take(rest, "transport", phrases, transport -> "over " + transport);
        take(rest, "world", phrases, world -> "in " + world);
        take(rest, "tick_rate_hz", phrases, hertz -> "at " + hertz + " Hz");
        List<String> parts = new ArrayList<>(phrases.isEmpty() ? List.of() : List.of(String.join(" ", phrases)));
        take(rest, "command_rate_hz", parts, hertz -> hertz + " commands/s each");
        rest.forEach((name, value) -> parts.add(name + " " + value));
        return String.join("; ", parts);
    }

    /** Such as "healthy 90, hidden 10 (pause for 5s every 15s)", or nothing if every client is healthy. */
    static String mixOf(Map<String, String> workload) {
        String mix = workload.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(COHORT))
                .map(entry -> entry.getKey().substring(COHORT.length()) + " "
                        + entry.getValue().replaceFirst("^share ", "").replaceFirst("(?s), (.*)", " ($1)"))
                .collect(Collectors.joining(", "));
        return mix.matches("healthy [\\d.]+") ? "" : mix;
    }

    private static void take(Map<String, String> entries, String name, List<String> into, UnaryOperator<String> words) {
        String value = entries.remove(name);
        if (value != null) {
            into.add(words.apply(value));
        }
    }
}
