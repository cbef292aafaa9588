package plaza.loadgen.spec.worlds.trajectory;

/** One row of a file: where somebody stood in one frame. */
record Sample(int line, int frame, long id, double xMetres, double yMetres) {}
