package plaza.loadgen.spec.code;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads a user's classes and resources from memory, and then from a class path. Its name is the role that the code plays. */
final class UserClassLoader extends URLClassLoader {
    private final Map<String, byte[]> files;

    UserClassLoader(String role, Map<String, byte[]> files, List<Path> classpath) {
        super(
                role,
                classpath.stream().map(UserClassLoader::urlOf).toArray(URL[]::new),
                UserClassLoader.class.getClassLoader());
        this.files = files;
    }

    static String pathOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String path) {
        byte[] bytes = files.get(path);
        return bytes == null ? super.getResourceAsStream(path) : new ByteArrayInputStream(bytes);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = files.get(pathOf(name));
        return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
    }

    private static URL urlOf(Path entry) {
        try {
            return entry.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException("Every file has a URL.", e);
        }
    }
}
