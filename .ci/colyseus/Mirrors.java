import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.client.protocol.colyseus.state.Dialect;
import plaza.loadgen.client.protocol.colyseus.state.StateMirror;
import plaza.loadgen.client.protocol.colyseus.state.StateSchema;

/** Reads a session a line, as a schema and its patches in Base64, and prints the mirror after each patch as JSON. */
public final class Mirrors {
    private Mirrors() {}

    public static void main(String[] arguments) throws IOException {
        Dialect dialect = Dialect.valueOf(arguments[0]);
        ObjectMapper json = new ObjectMapper();
        PrintStream out = new PrintStream(System.out, false, StandardCharsets.UTF_8);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] parts = line.split(",", -1);
            StateSchema schema = StateSchema.read(dialect, Base64.getDecoder().decode(parts[0]));
            StateMirror mirror = new StateMirror(schema, StateMirror.Listener.NONE);
            for (int i = 1; i < parts.length; i++) {
                boolean isWhole = apply(Base64.getDecoder().decode(parts[i]), mirror);
                out.println(json.writeValueAsString(
                        Map.of("isWhole", isWhole, "state", mirror.root().tree())));
            }
        }
        out.flush();
    }

    private static boolean apply(byte[] patch, StateMirror mirror) {
        try {
            return mirror.apply(patch, 0, patch.length);
        } catch (WireException malformed) {
            return false;
        }
    }
}
