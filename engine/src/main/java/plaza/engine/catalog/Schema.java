package plaza.engine.catalog;

import java.util.List;

/** All that an application declares. Start from {@link #of} and add to it. */
public final class Schema {
    /** The most entity types, the most commands and the most events. */
    public static final int MAX_TYPES = 256;

    private static final int MAX_TICK_RATE_HZ = 1000;
    private static final int MAX_COMMAND_RATE_HZ = 10_000;

    private final String name;
    private final Space space;
    private final List<EntityType> entityTypes;
    private final List<CommandType> commands;
    private final List<EventType> events;
    private final int tickRateHz;
    private final int commandRateHz;

    private Schema(
            String name,
            Space space,
            List<EntityType> entityTypes,
            List<CommandType> commands,
            List<EventType> events,
            int tickRateHz,
            int commandRateHz) {
        if (entityTypes.isEmpty()) {
            throw new IllegalArgumentException("A schema needs at least one entity type.");
        }
        this.name = Declarations.name(name);
        this.space = space;
        this.entityTypes = Declarations.distinct("entity types", entityTypes, MAX_TYPES, EntityType::name);
        this.commands = Declarations.distinct("commands", commands, MAX_TYPES, CommandType::name);
        this.events = Declarations.distinct("events", events, MAX_TYPES, EventType::name);
        this.tickRateHz = rate("tick rate", tickRateHz, MAX_TICK_RATE_HZ);
        this.commandRateHz = rate("command rate", commandRateHz, MAX_COMMAND_RATE_HZ);
    }

    /** A schema with no commands or events, which ticks 20 times a second and lets a session send 120 commands a second. */
    public static Schema of(String name, Space space, EntityType... entityTypes) {
        return new Schema(name, space, List.of(entityTypes), List.of(), List.of(), 20, 120);
    }

    /** This schema with these commands. A load test that is told no better sends the first. */
    public Schema withCommands(CommandType... types) {
        return new Schema(name, space, entityTypes, List.of(types), events, tickRateHz, commandRateHz);
    }

    /** This schema with these events. */
    public Schema withEvents(EventType... types) {
        return new Schema(name, space, entityTypes, commands, List.of(types), tickRateHz, commandRateHz);
    }

    /** This schema with another tick rate, from 1 to 1,000. */
    public Schema withTickRateHz(int hertz) {
        return new Schema(name, space, entityTypes, commands, events, hertz, commandRateHz);
    }

    /** This schema with another limit on each session's commands a second, from 1 to 10,000. */
    public Schema withCommandRateHz(int hertz) {
        return new Schema(name, space, entityTypes, commands, events, tickRateHz, hertz);
    }

    /** The application's name. */
    public String name() {
        return name;
    }

    /** Where entities can be. */
    public Space space() {
        return space;
    }

    /** The kinds of entity. */
    public List<EntityType> entityTypes() {
        return entityTypes;
    }

    /** The commands that clients may send. */
    public List<CommandType> commands() {
        return commands;
    }

    /** The events that clients may be sent. */
    public List<EventType> events() {
        return events;
    }

    /** Ticks a second. */
    public int tickRateHz() {
        return tickRateHz;
    }

    /** The time between ticks. */
    public long tickPeriodNanos() {
        return 1_000_000_000L / tickRateHz;
    }

    /** The commands a second that one session may keep up. It may save a second's worth; the rest are dropped. */
    public int commandRateHz() {
        return commandRateHz;
    }

    private static int rate(String what, int hertz, int most) {
        if (hertz < 1 || hertz > most) {
            throw new IllegalArgumentException("The " + what + " is " + hertz + " Hz, and must be from 1 to " + most);
        }
        return hertz;
    }
}
