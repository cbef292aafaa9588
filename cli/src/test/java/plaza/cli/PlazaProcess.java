package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** plaza as a process of its own, with its output in files. */
final class PlazaProcess implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final Process process;
    private final Path out;
    private final Path err;

    PlazaProcess(Path folder, String... arguments) throws IOException {
        this(folder, "", arguments);
    }

    /** Runs some shell first, such as a ulimit. */
    private PlazaProcess(Path folder, String shell, String[] arguments) throws IOException {
        out = Files.createTempFile(folder, "out", ".txt");
        err = Files.createTempFile(folder, "err", ".txt");
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", shell + " exec \"$@\"", "plaza"));
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        process = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
    }

    static PlazaProcess after(String shell, Path folder, String... arguments) throws IOException {
        return new PlazaProcess(folder, shell + ";", arguments);
    }

    static void signal(String name, long pid) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("/bin/sh", "-c", "kill -" + name + " " + pid)
                        .start()
                        .waitFor())
                .isZero();
    }

    long pid() {
        return process.pid();
    }

    ProcessHandle child() {
        return process.children().findFirst().orElseThrow();
    }

    /** Waits for a pattern on either stream, and gives what matched. */
    String await(String pattern) throws IOException, InterruptedException {
        for (Instant deadline = Instant.now().plus(PATIENCE); Instant.now().isBefore(deadline); Thread.sleep(20)) {
            boolean wasAlive = process.isAlive();
            Matcher found = Pattern.compile(pattern).matcher(Files.readString(out) + err());
            if (found.find()) {
                return found.group();
            }
            assertThat(wasAlive).as("It ended before %s: %s", pattern, err()).isTrue();
        }
        throw new AssertionError("It never printed " + pattern + ": " + err());
    }

    int exit() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("It has ended")
                .isTrue();
        return process.exitValue();
    }

    JsonNode json() throws IOException, InterruptedException {
        exit();
        return new ObjectMapper().readTree(out.toFile());
    }

    String err() throws IOException {
        return Files.readString(err);
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
