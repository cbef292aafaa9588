package plaza.loadgen.spec.code;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.spec.document.TextFiles;
import plaza.loadgen.spec.server.ChildMessage.Kind;

/** The compiler's files. Sources are read as editors save them, and found beside the main one. Classes stay in memory. */
final class SourceFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private static final long MAX_SOURCE_BYTES = 4 << 20;

    final CompiledSource compiled = new CompiledSource(new ArrayList<>(), new TreeMap<>(), new LinkedHashMap<>());
    final Source main;

    /** Known once the main file has been parsed, which is before the compiler looks for any other. */
    String mainPackage = "";

    SourceFiles(StandardJavaFileManager standard, Path mainFile) throws IOException {
        super(standard);
        standard.setLocation(StandardLocation.SOURCE_PATH, List.of());
        main = new Source(mainFile, "");
    }

    static String read(Path file) {
        return TextFiles.read(file, MAX_SOURCE_BYTES);
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        if (location != StandardLocation.SOURCE_PATH) {
            return super.list(location, packageName, kinds, recurse);
        }
        Path folder = folderOf(packageName);
        if (folder == null || !Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(JavaFileObject.Kind.SOURCE.extension))
                    .sorted()
                    .<JavaFileObject>map(file -> new Source(file, packageName))
                    .toList();
        }
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Source source ? source.className() : super.inferBinaryName(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject from) {
        if (main.equals(from)) {
            compiled.ownClasses().add(className);
        }
        return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        compiled.classes().put(UserClassLoader.pathOf(className), toByteArray());
                    }
                };
            }
        };
    }

    /** Other packages are found only if the main file's folders are named after its own. */
    private @Nullable Path folderOf(String packageName) {
        Path folder = main.path.toAbsolutePath().normalize().getParent();
        if (folder == null || packageName.equals(mainPackage)) {
            return folder;
        }
        String own = mainPackage.replace('.', '/');
        if (!own.isEmpty() && !folder.endsWith(own)) {
            return null;
        }
        Path root = own.isEmpty() ? folder : folder.resolve(own.replaceAll("[^/]+", ".."));
        return root.resolve(packageName.replace('.', '/')).normalize();
    }

    /** A source file, which is read when the compiler first needs it. */
    final class Source extends SimpleJavaFileObject {
        final Path path;
        private final String packageName;

        Source(Path path, String packageName) {
            super(path.toUri(), Kind.SOURCE);
            this.path = path;
            this.packageName = packageName;
        }

        String className() {
            return (packageName.isEmpty() ? "" : packageName + ".") + UserCode.stemOf(path);
        }

        @Override
        public String getCharContent(boolean ignoreEncodingErrors) {
            return compiled.sources().computeIfAbsent(path, SourceFiles::read);
        }

        /** The main file may have any name, as for {@code java Main.java}. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind expected) {
            return equals(main) ? !simpleName.endsWith("-info") : super.isNameCompatible(simpleName, expected);
        }
    }
}
