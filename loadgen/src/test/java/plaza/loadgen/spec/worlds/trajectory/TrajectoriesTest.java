package plaza.loadgen.spec.worlds.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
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
                "frame,id,x (px),y (px)/0,1,2,3|in px. Say how long 1 is",
                "frame,id,x (cm),y (m)/0,1,2,3|in cm and m",
                "# PersID Frame X Y Z/1 0 2 3 4|names the id, and these are not known: 'PersID', 'Z'",
                "#ID: the agent ID/#ID FR X Y Z/1 0 2 3 4|names the frame, and these are not known: 'FR', 'Z'",
                "1 0 2 3 4|as in --columns",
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    7.8e2 7 1.5 0 -2.5 1 0 1\\n8e2 7 3.5 0 0.5 1 0 1                | frame,id,x,z,y |
    7 780 150 -250 176\\n7 800 350 50 176                           | ID, Frame, X, Y | cm
    '# id frame x/cm y/cm z/cm\\n7 780 150 -250 176\\n7 800 350 50 176' | |
    '# Nr t x/mm y/mm\\n7 780 1500 -2500\\n7 800 3500 500'          | id,frame,x,y |
    frame,id,x (px),y (px)\\n780,7,3,-5\\n800,7,7,1                 | | 0.5m
    a,b,c,d,e,780,7,1.5,-2.5\\na,b,c,d,e,800,7,3.5,0.5              | _,_,_,_,_,frame,id,x,y |
    7 0 0 2 2 770 1 "Biker"\\n7 2 -6 4 -4 780 0 "Biker"\\n7 6 0 8 2 800 0 "Biker" | id,xmin,ymin,xmax,ymax,frame,lost | 50cm
    """)
    void statedColumnsAndUnitsGiveTheSameWalk(String rows, @Nullable String columns, @Nullable String unit)
            throws IOException {
        Trajectories walk = read(rows.replace("\\n", "\n"), new TrajectoryFormat(columns, null, unit));

        assertThat(walk.bounds()).isEqualTo(new Bounds(1.5, -2.5, 3.5, 0.5));
        assertThat(List.of(walk.firstFrame(), walk.lastFrame())).containsExactly(780, 800);
        assertThat(walk.tracks()).singleElement().extracting(Track::id).isEqualTo(7L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    '#framerate: 16'             |    | 16
    '# Frame rate = 29,97 fps'   |    | 29.97
    FPS: 2.5                     |    | 2.5
    Filmed at 30 fps, by the door |   | 30
    '# from hall_10fps.trc'      |    | 25
    '#framerate: 16'             | 50 | 50
    """)
    void theFrameRateIsTheStatedOneOrElseTheDeclaredOne(String title, @Nullable Double stated, double hertz)
            throws IOException {
        assertThat(read(title + "\n0 1 2 3", new TrajectoryFormat(null, stated, null))
                        .frameRateHz())
                .isEqualTo(hertz);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    %2$d %1$d %3$d 0   |                | cm | --columns id,frame,x,y
    %1$d %2$d %3$d 0   |                |    | 125.00 metres a second
    %1$d000 %2$d %3$d 0 |               | cm | 0.00 metres a second
    %1$d %3$d 0 0      | frame,id,x,y   |    | only one row
    %2$d %1$d %3$d 0   | id,frame,x,y   | cm |
    %1$d %2$d %3$d 0   |                | cm |
    """)
    void onlyAnImplausibleReadingIsWarnedOf(
            String row, @Nullable String columns, @Nullable String unit, @Nullable String warning) throws IOException {
        StringBuilder rows = new StringBuilder();
        for (int person = 1; person <= 3; person++) {
            for (int frame = 1; frame <= 20; frame++) {
                int centimetres = 200 * person + 5 * frame;
                rows.append(String.format(Locale.ROOT, row, frame, person, centimetres))
                        .append('\n');
            }
        }
        List<String> warnings =
                read(rows.toString(), new TrajectoryFormat(columns, null, unit)).warnings();

        if (warning == null) {
            assertThat(warnings).isEmpty();
        } else {
            assertThat(warnings).singleElement().asString().contains(warning);
        }
    }

    @Test
    void aMarkThatMaySeparateThousandsIsWarnedOf() throws IOException {
        assertThat(read("0;1;1,150;225\n25;1;1,195;235").warnings())
                .singleElement()
                .asString()
                .contains("'1,150' was read as a decimal");
        assertThat(read("0;1;1,150;2,250\n25;1;1,995;2,350").warnings()).isEmpty();
    }

    @Test
    void aFormatThatCannotBeRightIsRefused() {
        assertThatThrownBy(() -> TrajectoryFormat.UNSTATED.withColumns("id,fram,x,y"))
                .hasMessageContaining("must name frame once");
        assertThatThrownBy(() -> TrajectoryFormat.UNSTATED.withColumns("id,frame,x,x,y"))
                .hasMessageContaining("must name x once");
        assertThatThrownBy(() -> TrajectoryFormat.UNSTATED.withUnit("px")).hasMessageContaining("such as 0.04m");
        assertThatThrownBy(() -> TrajectoryFormat.UNSTATED.withFrameRateHz(0)).hasMessageContaining("cannot be 0");
    }

    @Test
    void aCommaAndASpaceSeparateValuesEvenWhereAllAreWhole() throws IOException {
        assertThat(read("0, 1, 2, 3\n10, 1, 4.5, 5").bounds()).isEqualTo(new Bounds(2, 3, 4.5, 5));
    }

    private Trajectories read(String text) throws IOException {
        return read(text, TrajectoryFormat.UNSTATED);
    }

    private Trajectories read(String text, TrajectoryFormat format) throws IOException {
        return Trajectories.read(Files.writeString(folder.resolve("walk"), text), format);
    }
}
