package plaza.loadgen.spec.worlds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import plaza.engine.catalog.Space;

class WalkerTest {
    private static final Space SPACE = Space.of(0, 0, 100, 100, 1);

    @Test
    void oneThatIsSteeredAtTheEdgeAgainAndAgainStillWalksAwayFromIt() {
        Walker walker = new Walker(90, 50, 0);
        for (int step = 0; step < 60; step++) {
            walker.steer(step % 2 * 0.01);
            walker.walk(1, SPACE);
        }
        assertThat(walker.x).isCloseTo(50, within(2.0));

        walker.steer(Math.PI);
        walker.walk(10, SPACE);
        assertThat(walker.x).isCloseTo(40, within(2.0));
    }
}
