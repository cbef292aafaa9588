package plaza.loadgen.run.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import plaza.engine.text.InputException;
import plaza.loadgen.run.kubernetes.Kubectl.Answer;

/** The user's own {@code kubectl}, and with it their kubeconfig and whatever logs them in. */
public final class KubectlProgram implements Kubectl {
    private static final int TIMEOUT_SECONDS = 20;
    /** Above the listing of a thousand pods. */
    private static final int MAX_OUTPUT_BYTES = 128 << 20;

    private static final Executor OWN_THREAD = task -> {
        Thread thread = new Thread(task, "plaza-kubectl");
        thread.setDaemon(true);
        thread.start();
    };

    private final String program;

    /** Takes the program's path, or a name to look for on {@code PATH}. */
    public KubectlProgram(String program) {
        this.program = program;
    }

    @Override
    public Answer run(List<String> arguments, String input) {
        Process process = start(arguments);
        OWN_THREAD.execute(() -> feed(process.getOutputStream(), input));
        CompletableFuture<String> out =
                CompletableFuture.supplyAsync(() -> drain(process.getInputStream()), OWN_THREAD);
        CompletableFuture<String> err =
                CompletableFuture.supplyAsync(() -> drain(process.getErrorStream()), OWN_THREAD);
        try {
            CompletableFuture.allOf(process.onExit(), out, err).get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
            return new Answer(process.exitValue() == 0, out.join(), err.join());
        } catch (TimeoutException | ExecutionException e) {
            return new Answer(false, "", "no answer in " + TIMEOUT_SECONDS + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Answer(false, "", "interrupted");
        } finally {
            process.destroyForcibly();
        }
    }

    private Process start(List<String> arguments) {
        try {
            return new ProcessBuilder(Stream.concat(Stream.of(program), arguments.stream())
                            .toList())
                    .start();
        } catch (IOException e) {
            throw new InputException(
                    "--kubernetes needs kubectl, and " + program + " cannot be run. Install it, and put it on PATH.",
                    e);
        }
    }

    private static void feed(OutputStream stream, String input) {
        try (stream) {
            stream.write(input.getBytes(UTF_8));
        } catch (IOException endedEarly) {
            // Its exit code and its complaint say why.
        }
    }

    private static String drain(InputStream stream) {
        try (stream) {
            return new String(stream.readNBytes(MAX_OUTPUT_BYTES), UTF_8);
        } catch (IOException killed) {
            return "";
        }
    }
}
