package plaza.loadgen.capture.inspect;

import java.util.LinkedHashMap;
import java.util.Map;
import plaza.loadgen.capture.JsonText;
import plaza.loadgen.capture.ValueText;

/** One decoded event. */
public record EventLine(long nanos, int client, String kind, Map<String, Object> parts) {
    private static final long SECOND_NANOS = 1_000_000_000;

    /** Such as {@code 0.050000000 client=3 update tick=1 entity=17 x=4.5}. */
    public String text() {
        String fraction = Long.toString(SECOND_NANOS + nanos % SECOND_NANOS).substring(1);
        StringBuilder line =
                new StringBuilder(128).append(nanos / SECOND_NANOS).append('.').append(fraction);
        line.append(" client=").append(client).append(' ').append(kind);
        parts.forEach((name, value) ->
                line.append(' ').append(ValueText.text(name)).append('=').append(ValueText.text(value)));
        return line.toString();
    }

    public String json() {
        Map<String, Object> all = new LinkedHashMap<>();
        all.put("time_ns", nanos);
        all.put("client", client);
        all.put("event", kind);
        all.putAll(parts);
        return JsonText.of(all);
    }
}
