package plaza.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import plaza.cli.flags.CaptureFlags;
import plaza.cli.flags.CommandPart;
import plaza.cli.flags.HeaderFlags;
import plaza.cli.flags.LoginFlags;
import plaza.cli.flags.OutputFlags;
import plaza.cli.flags.ServerFlags;
import plaza.cli.flags.ServerUrls;
import plaza.cli.flags.TokenFlags;
import plaza.cli.flags.TrustFlags;
import plaza.cli.process.Interruption;
import plaza.cli.terminal.ReadProgress;
import plaza.engine.client.ClientSettings;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.capture.replay.EngineReplay;
import plaza.loadgen.capture.replay.LiveReplay;
import plaza.loadgen.capture.replay.OfflineReplay;
import plaza.loadgen.capture.replay.ReplayScripts;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Workload;

@Command(
        name = "replay",
        description = "Play a capture through the client, to a server, or through the engine.",
        footer = {
            "  plaza replay run.capture --playout-delay 50ms --threshold 'underruns==0'",
            "  plaza replay run.capture --to ws://127.0.0.1:7700/ --speed 2",
            "  plaza replay run.capture --engine -o Recovery=naive --capture naive.capture"
        })
final class ReplayCommand extends CommandPart implements Callable<Integer> {
    private static final List<String> PLAYOUT_FLAGS = List.of("--playout-delay", "--max-queued", "--lost-ahead");
    private static final int MOST_QUEUED = 65_536;

    @Parameters(paramLabel = "CAPTURE", description = "A capture, or - for standard input.")
    Path file;

    @Option(
            names = "--playout-delay",
            paramLabel = "D",
            description = "Play each frame this long after its fastest arrival. Default: two ticks.")
    @Nullable
    Duration playoutDelay;

    @Option(
            names = "--max-queued",
            paramLabel = "N",
            description = "Lose the timeline when more frames than this wait. Default: 256.")
    @Nullable
    Integer maxQueued;

    @Option(
            names = "--lost-ahead",
            paramLabel = "D",
            description = "Lose the timeline when a frame is this far ahead. Default: 3s.")
    @Nullable
    Duration lostAhead;

    @Option(
            names = "--to",
            paramLabel = "URL",
            description = "Send the recorded joins, commands and pauses to this server.")
    @Nullable
    String url;

    @Option(
            names = "--speed",
            paramLabel = "FACTOR",
            description = "With --to, go this many times as fast. Default: 1.")
    double speed = 1;

    @Mixin
    TokenFlags token;

    @Mixin
    LoginFlags logins;

    @Mixin
    HeaderFlags headers;

    @Mixin
    TrustFlags trustFlags;

    @Option(
            names = "--engine",
            description = "Run the recorded world, seed and inputs through this engine. Server flags change them.")
    boolean usesEngine;

    @Mixin
    ServerFlags serverFlags;

    @Mixin
    OutputFlags output;

    @Mixin
    CaptureFlags capture;

    @Override
    public Integer call() throws IOException {
        checkFlags();
        try (CaptureReader recorded = CaptureReader.open(file)) {
            if (url != null) {
                return toServer(recorded, ServerUrls.readOne(url, headers.resolve()));
            }
            return usesEngine ? throughEngine(recorded) : throughClient(recorded);
        }
    }

    private int throughClient(CaptureReader recorded) {
        allowOnly(!recorded.holdsMessages(), "on a capture of plaza's own protocol", PLAYOUT_FLAGS);
        OfflineReplay replay = new OfflineReplay(recorded, playoutSettings());
        if (!recorded.holdsMessages()) {
            output.check(replay.cohortNames());
        }
        try (Interruption interruption = new Interruption()) {
            Report.Builder report =
                    ReadProgress.during(err(), file, recorded, reading -> replay.run(interruption::isRequested));

            if (playoutDelay != null || maxQueued != null || lostAhead != null) {
                report.note(
                        "The playout settings are not the recorded ones, and the frames are. A client that now drops"
                                + " its mirror waits for the next full frame in the capture, which may never come.");
            }
            Report replayed = report.build();
            if (recorded.holdsMessages()) {
                // Only the events tell which figures the bots had.
                output.check(replayed.total().metrics(), replay.cohortNames());
            }
            return output.finish(replayed);
        }
    }

    private int toServer(CaptureReader recorded, Target target) {
        String accessToken = token.resolve();
        Trust trust = trustFlags.resolve();
        ReplayScripts scripts = scriptsOf(recorded);
        Workload workload = scripts.workload();
        scripts.warnings().forEach(this::warn);
        output.check(workload.cohortNames());
        return output.showAndFinish(display -> capture.recordLive(
                () -> RunMetadata.of(workload, Map.of()),
                scripts,
                hooks -> LiveReplay.run(scripts, target, accessToken, trust, hooks, display)));
    }

    private int throughEngine(CaptureReader recorded) {
        ReplayScripts scripts = scriptsOf(recorded);
        EngineReplay replay = new EngineReplay(scripts);
        ServerSpec server = replay.server(serverFlags::resolve);
        replay.warnings().forEach(this::warn);
        output.check(replay.workload().cohortNames());
        return output.showAndFinish(display -> capture.recordSimulated(
                () -> replay.headerFor(server), scripts, hooks -> replay.run(server, hooks, display)));
    }

    private ReplayScripts scriptsOf(CaptureReader recorded) {
        List<String> given = logins.resolve();
        return ReadProgress.during(
                err(),
                file,
                recorded,
                reading -> new ReplayScripts(reading, url == null ? 1 : speed, url != null, given));
    }

    private ClientSettings playoutSettings() {
        if (maxQueued != null && (maxQueued < 1 || maxQueued > MOST_QUEUED)) {
            throw new InputException("--max-queued cannot be " + maxQueued + ". Give 1 to " + MOST_QUEUED + ".");
        }
        if (lostAhead != null && lostAhead.isZero()) {
            throw new InputException("--lost-ahead cannot be 0s. Give a duration such as 3s.");
        }
        ClientSettings settings = ClientSettings.defaults();
        settings = playoutDelay == null ? settings : settings.withPlayoutDelay(playoutDelay);
        settings = maxQueued == null ? settings : settings.withMaxQueued(maxQueued);
        return lostAhead == null ? settings : settings.withLostAhead(lostAhead);
    }

    private void checkFlags() throws IOException {
        if (url != null && usesEngine) {
            throw new InputException("--to and --engine are two ways to replay. Give one.");
        }
        boolean isOffline = url == null && !usesEngine;
        allowOnly(isOffline, "without --to or --engine", PLAYOUT_FLAGS);
        allowOnly(!isOffline, "with --to or --engine", List.of("--capture", "--capture-sample", "--tokens"));
        allowOnly(
                url != null, "with --to", List.of("--speed", "--token-file", "--header", "--header-file", "--ca-cert"));
        allowOnly(usesEngine, "with --engine", serverFlags.givenFlags());
        allowOnly(usesEngine, "with --engine", List.of("--seed"));
        if (!(speed >= 0.01 && speed <= 1000)) {
            throw new InputException("--speed cannot be " + speed + ". Give 0.01 to 1000.");
        }
        output.outputs().checkKeeps(file);
        Path again = capture.file;
        if (again != null && Files.exists(again) && Files.exists(file) && Files.isSameFile(again, file)) {
            throw new InputException("--capture would replace the capture that is being replayed. Name another file.");
        }
    }

    private void allowOnly(boolean isAllowed, String when, List<String> flags) {
        for (String flag : flags) {
            if (!isAllowed && isTyped(flag)) {
                throw new InputException(flag + " has an effect only " + when + ".");
            }
        }
    }
}
