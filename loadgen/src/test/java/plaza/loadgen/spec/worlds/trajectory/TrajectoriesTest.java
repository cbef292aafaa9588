package plaza.loadgen.spec.worlds.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.text.InputException;

class TrajectoriesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "780.0\t7.0\t1.5\t-2.5\n800.0\t7.0\t3.5\t0.5\n",
                "  800   7  3.5  0.5\n\n  780 \t 7  1.5 -2.5",
                "7.8e+02 7e0 1.5 -2.5\n8.0e+02 7e0 3.5 .5",
                "Pedestrian track export\n780 7 1.5 -2.5\nPedestrian track export\n800 7 3.5 0.5",
                "# id frame x y\n# filmed\n# from\n# the roof\n7 780 1.5 -2.5\n7 800 3.5 0.5",
                "id,t,east,north\n7,780,1.5,-2.5\n7,800,3.5,0.5",
                "780 7 1,5 -2,5\n800 7 3,5 0,5",
                "780, 7, 1.5, -2.5,\n,,,,\n800, 7, 3.5, 0.5,",
                "Square on 3 May 2007;;;\n\nFrame;ID;X;Y\n780;7;1,5;-2,5\n800;7;3,5;0,5",
                "Bild;Nummer;Ost;Nord\n;780;7;1,5;-2,5\n;800;7;3,5;0,5",
                "\"780\",\"7\",\"1,5\",\"-2,5\"\n\"800\",\"7\",\"3,5\",\"0,5\"",
                "# id frame x (m) y (m) z (m)\n7 780 1.5 -2.5 1.8\n# later\n7 800 3.5 0.5 1.8",
                ",y,x,ped_id,frame_id,label\n0,-2.5,1.5,7,780,walker\n1,0.5,3.5,7,800,",
                "id,step,x,y\n7,780,1.5,-2.5\nid,step,x,y\n7,800,3.5,0.5\n7,800,3.5,0.5"
            })
    void everyLayoutOfOneWalkReadsAlike(String text) throws IOException {
        Trajectories walk = read(text);
        assertThat(walk.bounds()).isEqualTo(new Bounds(1.5, -2.5, 3.5, 0.5));
        assertThat(List.of(walk.firstFrame(), walk.lastFrame())).containsExactly(780, 800);
        assertThat(walk.tracks()).singleElement().satisfies(track -> {
            assertThat(track.id()).isEqualTo(7);
            assertThat(track.sampleCount()).isEqualTo(2);
            assertThat(List.of(track.x(0), track.y(0))).containsExactly(1.5, -2.5);
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Just a title|walk: Found no trajectories",
                "0 1 2.5/10 1 2.5 3|walk:1: This row has 3 values",
                "0 1 NaN 3/10 1 2 3|walk:1: 'NaN' is not a number",
                "0 1 2 3/10 1 2|walk:2: This row has no y",
                "0,1,2,3/10,1,2,5,3,5|walk:2: This row has 6 values",
                "0;1;2.5;3/1,000;1;2.5;3|walk:2: The file has both '2.5' and '1,000'",
                "0.4 1 2 3|walk:1: '0.4' is not a whole number",
                "0 1 1e999 3|walk:1: '1e999' is out of range",
                "frame,id,x (cm),y (cm)/0,1,2,3|is not in metres",
                "frame,id,track,x,y/0,1,1,2,3|The header names the id twice",
                "0 1 2 3/0 1 2 4|walk:2: Id 1 is somewhere else in frame 0 on line 1"
            })
    void whatCouldBeMisreadIsRefusedWithItsLine(String rows, String message) {
        assertThatThrownBy(() -> read(rows.replace('/', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"-20,0,false", "-10,0,true", "-2.5,7.5,true", "0,10,true", "25,5,true", "50,0,true", "51,0,false"})
    void aTrackRunsStraightBetweenItsSamplesAndAcrossGaps(double frame, double x, boolean isPresent)
            throws IOException {
        Track track = read("50 1 0 0\n0 2 9 9\n-10 1 0 0\n0 1 10 20").tracks().get(0);
        assertThat(track.xAt(frame)).isEqualTo(x);
        assertThat(track.yAt(frame)).isEqualTo(2 * x);
        assertThat(track.covers(frame)).isEqualTo(isPresent);
    }

    @Test
    void aCommaAndASpaceSeparateValuesEvenWhereAllAreWhole() throws IOException {
        assertThat(read("0, 1, 2, 3\n10, 1, 4.5, 5").bounds()).isEqualTo(new Bounds(2, 3, 4.5, 5));
    }

    private Trajectories read(String text) throws IOException {
        return Trajectories.read(Files.writeString(folder.resolve("walk"), text));
    }
}
