package plaza.engine.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClosedSessionsTest {
    @Test
    void notesOnClosedSessionsGoAfterTenMinutesExceptForTheLatest() {
        try (InMemoryServer server = new InMemoryServer(new ScriptedGame())) {
            loseSessions(server, 1500);
            server.run(4 * 60 * 20);
            loseSessions(server, 1);
            assertThat(server.engine.snapshot(0).closed()).hasSize(1501);

            server.run(7 * 60 * 20);
            loseSessions(server, 1);
            assertThat(server.engine.snapshot(0).closed()).hasSize(1024);
            assertThat(server.engine.snapshot(0).closedCount()).isEqualTo(1502);
            assertThat(server.engine.snapshot(1500).closed()).hasSize(2);
        }
    }

    private static void loseSessions(InMemoryServer server, int count) {
        for (int i = 0; i < count; i++) {
            server.join().vanish();
            server.clients.clear();
        }
        server.run(100);
    }
}
