package plaza.loadgen.spec.code;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Loads a user's classes from memory, and then from a class path. Its name is the role that the code plays. */
final class UserClassLoader extends URLClassLoader {
    private final Map<String, byte[]> classes;

    UserClassLoader(String role, Map<String, byte[]> classes, List<Path> classpath) {
        super(
                role,
                classpath.stream().map(UserClassLoader::urlOf).toArray(URL[]::new),
                UserClassLoader.class.getClassLoader());
        this.classes = classes;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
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
