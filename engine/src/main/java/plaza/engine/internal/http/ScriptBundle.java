package plaza.engine.internal.http;

import java.net.URI;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins a JavaScript module and all that it imports into one file, which exports only what that module does. The modules
 * then share a scope, so each import must take one line and rename nothing, and no two may declare the same name.
 */
final class ScriptBundle {
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .* from \"(.+)\";\n");
    private static final Pattern TYPE_IMPORT = Pattern.compile("(?m)^/\\*\\* @import .*\n");
    private static final Pattern EXPORT = Pattern.compile("(?m)^export (\\{.*\n)?");

    private final UnaryOperator<String> sourceByPath;
    private final Set<String> included = new HashSet<>();
    private final StringBuilder imported = new StringBuilder();

    private ScriptBundle(UnaryOperator<String> sourceByPath) {
        this.sourceByPath = sourceByPath;
    }

    static String of(String path, UnaryOperator<String> sourceByPath) {
        ScriptBundle bundle = new ScriptBundle(sourceByPath);
        String module = bundle.resolveImports(path);
        return bundle.imported + module;
    }

    /** Includes what a module imports, and gives the rest of it. */
    private String resolveImports(String path) {
        Matcher imports = IMPORT.matcher(sourceByPath.apply(path));
        while (imports.find()) {
            String dependency = URI.create(path).resolve(imports.group(1)).toString();
            if (included.add(dependency)) {
                String module = resolveImports(dependency);
                imported.append(EXPORT.matcher(module).replaceAll("")).append('\n');
            }
        }
        return TYPE_IMPORT.matcher(imports.replaceAll("")).replaceAll("");
    }
}
