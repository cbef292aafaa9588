package plaza.cli.terminal;

import java.util.List;

/** What a {@link Panel} shows. It is asked on the panel's thread. */
interface Dashboard {
    /** Blocks of lines, the most important first. One that is too wide or too tall is cut. */
    List<List<String>> blocks(int columns);
}
