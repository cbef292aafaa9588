package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import plaza.cli.Invocation;

/** Runs command lines in which {@code @name} stands for a file in a folder. */
record Workspace(Path folder) {
    Invocation plaza(String line) {
        return Invocation.of(Stream.of(line.split(" "))
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new));
    }

    /** What a line that must succeed prints. */
    String out(String line) {
        Invocation run = plaza(line);
        assertThat(run.exit()).as(run.err() + run.out()).isZero();
        return run.out();
    }

    JsonNode json(String line) {
        return parse(out(line + " --json"));
    }

    List<JsonNode> jsonLines(String line) {
        return out(line + " --json").lines().map(Workspace::parse).toList();
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    static JsonNode parse(String json) {
        try {
            return new JsonMapper().readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
