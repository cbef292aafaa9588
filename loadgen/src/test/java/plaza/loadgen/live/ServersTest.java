package plaza.loadgen.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import plaza.engine.options.EngineOptions;
import plaza.engine.server.Server;
import plaza.engine.stats.SessionNote;
import plaza.engine.status.StatsJson;
import plaza.engine.transport.Framing;
import plaza.engine.wire.Hello;
import plaza.loadgen.net.Trust;
import plaza.loadgen.plan.Target;
import plaza.loadgen.plan.Workload;
import plaza.loadgen.worlds.Town;

class ServersTest {
    @Test
    @Timeout(60)
    void onlyStallsThatBeganBeforeTheLoadEndedAreNoted() throws IOException, InterruptedException {
        EngineOptions patient = EngineOptions.defaults().with("CloseStalledAfter", "60s");
        try (Server server = Server.of(Town.standard()).port(0).options(patient).start();
                Servers servers = new Servers()) {
            servers.watch(
                    new LivePlan(Workload.defaults(), List.of(Target.parse(server.url())), "", Trust.of(null), null));
            ServerWatch watch = servers.watches().get(0);

            try (Socket early = new Socket("127.0.0.1", server.port());
                    Socket late = new Socket()) {
                joinAndStall(early, server, 1);
                while (servers.stalledAtEnd(watch).isEmpty()) {
                    servers.markEnd();
                }
                late.connect(early.getRemoteSocketAddress());
                joinAndStall(late, server, 2);
            }
            awaitStalled(server, 0);
            servers.markLast();

            assertThat(servers.stalledAtEnd(watch)).singleElement().matches(note -> note.stallMicros() > 0);
            assertThat(servers.lastNotes(watch))
                    .hasSize(2)
                    .allMatch(note -> note.close() != null && note.stallMicros() == 0);
        }
    }

    private static void joinAndStall(Socket socket, Server server, int stalled)
            throws IOException, InterruptedException {
        byte[] hello = new Hello(0, "mute", "", "", "").toBytes();
        DataOutputStream out = new DataOutputStream(socket.getOutputStream());
        out.writeInt(Framing.TCP_PREFACE);
        out.writeInt(hello.length);
        out.write(hello);
        awaitStalled(server, stalled);
    }

    private static void awaitStalled(Server server, int count) throws IOException, InterruptedException {
        while (true) {
            List<SessionNote> notes = StatsJson.readNotes(
                    new JsonMapper().readTree(server.statsJson()).path("stalled"));
            if (notes.size() == count && notes.stream().allMatch(note -> note.stallMicros() > 0)) {
                return;
            }
            Thread.sleep(20);
        }
    }
}
