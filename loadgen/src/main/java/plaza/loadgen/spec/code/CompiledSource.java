package plaza.loadgen.spec.code;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What the compiler made of a source file.
 *
 * @param ownClasses the names of the classes in that file, and not in those that it uses
 * @param classes every class file, by its path in a jar
 * @param sources the text of every source file that was read
 */
record CompiledSource(List<String> ownClasses, Map<String, byte[]> classes, Map<Path, String> sources) {}
