package plaza.loadgen.client.protocol.plaza;

import plaza.engine.catalog.Field;
import plaza.engine.client.Cursor;
import plaza.engine.internal.support.text.Names;
import plaza.loadgen.api.Entity;

/** An entity of a client's mirror, by its key. */
record MirrorEntity(MirrorView view, long key) implements Entity {
    @Override
    public boolean isInView() {
        return view.contains(key);
    }

    @Override
    public String type() {
        return view.at(key).type().name();
    }

    @Override
    public double x() {
        return view.at(key).x();
    }

    @Override
    public double y() {
        return view.at(key).y();
    }

    @Override
    public boolean has(String field) {
        Cursor cursor = view.at(key);
        return cursor.type().fields().stream().anyMatch(each -> each.name().equals(field) && cursor.has(each));
    }

    @Override
    public double get(String field) {
        Cursor cursor = view.at(key);
        return cursor.get(fieldOf(cursor, field));
    }

    @Override
    public long getLong(String field) {
        Cursor cursor = view.at(key);
        return cursor.getLong(fieldOf(cursor, field));
    }

    @Override
    public String getText(String field) {
        Cursor cursor = view.at(key);
        return cursor.getText(fieldOf(cursor, field));
    }

    @Override
    public String toString() {
        return (isInView() ? type() : "entity") + " " + key;
    }

    private static Field fieldOf(Cursor cursor, String name) {
        return Names.find("field", name, cursor.type().fields(), Field::name);
    }
}
