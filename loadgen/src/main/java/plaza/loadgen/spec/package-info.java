/**
 * Scenario files: a whole run as YAML or JSON. {@code docs/scenarios.md} and {@code docs/scenario.schema.json} describe them.
 */
@NullMarked
package plaza.loadgen.spec;

import org.jspecify.annotations.NullMarked;
