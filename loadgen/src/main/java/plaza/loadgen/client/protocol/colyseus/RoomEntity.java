package plaza.loadgen.client.protocol.colyseus;

import plaza.loadgen.api.Entity;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.protocol.colyseus.state.StateObject;

/** An entity of a room's state, by the id that the room gave it. A field may be a path, such as {@code stats.hp}. */
record RoomEntity(RoomView view, long key) implements Entity {
    /** The object's own field of this name, or else that of its {@code position}, or else NaN. */
    static double coordinate(StateObject object, String axis) {
        double own = object.number(axis);
        return Double.isNaN(own) && object.child("position") instanceof StateObject position
                ? position.number(axis)
                : own;
    }

    @Override
    public boolean isInView() {
        return view.find(key) != null;
    }

    @Override
    public String type() {
        return view.at(key).collectionName();
    }

    @Override
    public double x() {
        return requireCoordinate("x");
    }

    @Override
    public double y() {
        return requireCoordinate("y");
    }

    @Override
    public boolean has(String field) {
        return fields().has(field);
    }

    @Override
    public double get(String field) {
        double number = view.at(key).number(field);
        return Double.isNaN(number) ? fieldsWith(field).get(field) : number;
    }

    @Override
    public long getLong(String field) {
        return fieldsWith(field).getLong(field);
    }

    @Override
    public String getText(String field) {
        return fieldsWith(field).getText(field);
    }

    @Override
    public String toString() {
        return (isInView() ? type() : "entity") + " " + key;
    }

    private double requireCoordinate(String axis) {
        double value = coordinate(view.at(key), axis);
        return Double.isNaN(value) ? get(axis) : value;
    }

    private Message fields() {
        return Message.of(view.at(key).tree());
    }

    private Message fieldsWith(String field) {
        Message fields = fields();
        if (!fields.has(field)) {
            throw new IllegalArgumentException("The entity %s has no '%s'. It has %s. Check it with has()."
                    .formatted(this, field, view.at(key).tree().keySet()));
        }
        return fields;
    }
}
