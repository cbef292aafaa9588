package plaza.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.cli.process.Exit;
import plaza.engine.api.World;
import plaza.engine.internal.watchdog.CheckedWorld;

class UnrulyWorldsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "simulate, ThrowsInInitialiser, its static initialiser",
        "simulate, ThrowsInConstructor, its constructor",
        "simulate, ThrowsInCellMetres, cellMetres()",
        "simulate, MisusesTheSceneInStart, start()",
        "simulate, ThrowsInTick, tick()",
        "simulate, OverflowsInTick, tick()",
        "serve --port=0, MisusesTheSceneInStart, start()",
        "serve --port=0, ThrowsInTick, tick()",
        "loadgen --clients=1, MisusesTheSceneInStart, start()"
    })
    void aThrowNamesTheWorldAndItsLineWithTheStackOnce(String command, String world, String hook) {
        Invocation run = Invocation.of((command + " " + Unruly.flag(world)).split(" "));

        assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
        assertThat(run.err())
                .contains("plaza: The world plaza.cli.Unruly$" + world + " threw ", " in " + hook + ", at ")
                .containsPattern(", at plaza.cli.Unruly\\S+\\(Unruly.java:\\d+\\)")
                .containsOnlyOnce("\n    java.lang.")
                .doesNotContain("bug in plaza");
    }

    @Test
    void aThrowInACommandIsAWarningWithItsLineAndItsStackStaysOutOfTheReport() {
        Invocation run = Invocation.of("simulate", Unruly.flag("ThrowsInCommand"), "--clients=2", "--duration=2s");

        assertThat(run.err()).contains("in command(), at plaza.cli.Unruly.fail(Unruly.java:");
        assertThat(run.out()).doesNotContain("at plaza.engine");
    }

    @Test
    void aNullSchemaIsTheWorldsFault() {
        assertThat(Invocation.of("simulate", Unruly.flag("DeclaresNull")).err())
                .contains("DeclaresNull returned null from declare()");
    }

    @Test
    void theWrapperOfAUsersWorldPassesOnEveryHook() throws NoSuchMethodException {
        for (Method hook : World.class.getMethods()) {
            assertThat(CheckedWorld.class
                            .getMethod(hook.getName(), hook.getParameterTypes())
                            .getDeclaringClass())
                    .as(hook.getName())
                    .isEqualTo(CheckedWorld.class);
        }
    }

    @Test
    void whatAWorldPrintsIsNeitherTheServersAddressNorPartOfTheReport() throws Exception {
        try (PlazaProcess plaza = new PlazaProcess(
                folder, "loadgen", Unruly.flag("Prints"), "--clients=1", "--duration=500ms", "--json")) {
            assertThat(plaza.json().path("partial").isBoolean()).isTrue();
            assertThat(plaza.err()).contains("listening on ws://127.0.0.1:1/", "loading", "half a line");
        }
    }

    @Test
    void aWorldsOwnExitCodeDoesNotPassForAVerdict() throws Exception {
        try (PlazaProcess plaza = new PlazaProcess(folder, "simulate", Unruly.flag("Exits"), "--clients=1")) {
            assertThat(plaza.exit()).isEqualTo(Exit.TROUBLE);
            assertThat(plaza.err()).contains("Exits called System.exit in tick()");
        }
    }

    /** These only wait, so they run side by side. */
    @Test
    void aStuckWorldIsReportedAndEveryCommandStillEnds() throws Exception {
        String impatient = "export JAVA_TOOL_OPTIONS=-Dplaza.worldPatienceSeconds=21";
        try (PlazaProcess killed = new PlazaProcess(folder, "loadgen", Unruly.flag("HangsInStart"), "--clients=1");
                PlazaProcess signalled = new PlazaProcess(folder, "simulate", Unruly.flag("HangsInTick"));
                PlazaProcess ticking =
                        new PlazaProcess(folder, "serve", "--port=0", Unruly.flag("HangsInTick"), "--duration=1s");
                PlazaProcess starting = PlazaProcess.after(
                        impatient, folder, "serve", "--port=0", Unruly.flag("HangsInStart"), "--duration=1s")) {
            signalled.await("stuck for \\d+s in tick\\(\\), at plaza.cli.Unruly.hang\\(Unruly.java:");
            PlazaProcess.signal("TERM", signalled.pid());
            killed.await("stuck for \\d+s in start\\(\\), at plaza.cli.Unruly.hang\\(Unruly.java:");
            ProcessHandle child = killed.child();
            PlazaProcess.signal("KILL", killed.pid());

            assertThat(signalled.exit()).isEqualTo(Exit.TERMINATED);
            assertThat(ticking.exit()).isEqualTo(Exit.TROUBLE);
            assertThat(ticking.err()).contains("The server has stopped without it");
            assertThat(starting.exit()).isEqualTo(Exit.TROUBLE);
            assertThat(starting.err()).contains("in start()", "If it needs longer");
            // An orphan that nobody reaps still counts as alive, but has no command.
            for (int i = 0; i < 600 && child.info().command().isPresent(); i++) {
                TimeUnit.MILLISECONDS.sleep(100);
            }
            boolean isLeftBehind = child.info().command().isPresent();
            child.destroyForcibly();
            assertThat(isLeftBehind).isFalse();
        }
    }

    @Test
    void aServeCaptureThatASignalCutShortSaysSo() throws Exception {
        Path capture = folder.resolve("cut.capture");
        try (PlazaProcess plaza = new PlazaProcess(
                folder, "serve", "--port=0", "--entities=1", "--duration=1h", "--capture=" + capture)) {
            plaza.await("listening on");
            PlazaProcess.signal("TERM", plaza.pid());
            assertThat(plaza.exit()).isEqualTo(Exit.TERMINATED);
        }

        assertThat(Invocation.of("capture", "info", capture.toString()).out())
                .containsPattern("complete +false\npartial +true");
    }
}
