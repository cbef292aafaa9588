package plaza.cli.reference;

import picocli.CommandLine.Model.CommandSpec;
import plaza.engine.internal.support.text.Resources;

/**
 * A shell that can complete plaza. Its script is a template, which holds the logic in the shell's own language, and
 * tables written from the commands' declarations.
 */
public enum Shell {
    BASH("plaza.bash"),
    ZSH("_plaza"),
    FISH("plaza.fish");

    private final String fileName;

    Shell(String fileName) {
        this.fileName = fileName;
    }

    /** The name under which the shell looks for the script. */
    public String fileName() {
        return fileName;
    }

    /** The script that completes the command and all those under it. */
    public String completionScript(CommandSpec root) {
        CommandTree tree = new CommandTree(root);
        String tables = switch (this) {
            case BASH -> new BashTables(tree).text();
            case ZSH -> new ZshTables(tree).text();
            case FISH -> new FishTables(tree).text();
        };
        return Resources.text(Shell.class, fileName).replace("\r\n", "\n").replace("# TABLES\n", tables);
    }
}
