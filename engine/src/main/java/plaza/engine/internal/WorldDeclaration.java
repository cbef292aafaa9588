package plaza.engine.internal;

import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.wire.CommandCodec;
import plaza.engine.internal.wire.Features;
import plaza.engine.internal.wire.Input;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Setting;
import plaza.engine.text.InputException;

/** Asks a world for its schema, and checks that against the options. */
final class WorldDeclaration {
    private WorldDeclaration() {}

    static Catalog catalogOf(World world, WorldSettings settings, EngineOptions options) {
        Schema declared = world.declare(settings);
        Schema schema = declared.withTickRateHz(settings.tickRateHzOr(declared.tickRateHz()));
        for (CommandType command : schema.commands()) {
            requireRoom(
                    options,
                    EngineOptions.CLIENT_MESSAGE_BYTES,
                    Input.maxBytes(command, Features.neededBy(schema)),
                    command);
            requireRoom(
                    options, EngineOptions.INGRESS_RING_BYTES, CommandCodec.maxBytes(command) + Short.BYTES, command);
        }
        return new Catalog(
                schema,
                options.get(EngineOptions.FRAME_BYTES),
                options.get(EngineOptions.CLIENT_MESSAGE_BYTES),
                options.get(EngineOptions.PING_HZ));
    }

    /** A setting that changes nothing would leave the user measuring something other than what was asked for. */
    static void requireRead(WorldSettings settings, Schema schema) {
        if (!settings.unread().isEmpty()) {
            throw new InputException("The world %s makes no use of the setting for %s. Leave that out."
                    .formatted(schema.name(), String.join(" or ", settings.unread())));
        }
    }

    private static void requireRoom(EngineOptions options, Setting<Integer> limit, int bytes, CommandType command) {
        if (options.get(limit) < bytes) {
            throw new InputException("%s=%s is too small for the command %s. Set it to at least %s."
                    .formatted(limit.name(), options.get(limit), command.name(), bytes));
        }
    }
}
