package plaza.engine.internal.transport;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.TooLongHttpContentException;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Units;

/** How large an HTTP request may be, and what one that is larger is told. */
final class HttpLimits {
    /** These two are above what common proxies pass on, so that a site's long addresses and cookies fit. */
    private static final int MAX_LINE_BYTES = 32 << 10;

    private static final int MAX_HEADER_BYTES = 128 << 10;
    /** No route reads a body. */
    private static final int MAX_BODY_BYTES = 1 << 10;

    /** The answer to a request that cannot be read. */
    record Refusal(HttpResponseStatus status, String reason) {}

    private HttpLimits() {}

    /** Adds the handlers that make whole requests out of bytes. */
    static void addDecoders(ChannelPipeline pipeline) {
        pipeline.addLast(
                new HttpServerCodec(new HttpDecoderConfig()
                        .setMaxInitialLineLength(MAX_LINE_BYTES)
                        .setMaxHeaderSize(MAX_HEADER_BYTES)),
                new BodyAggregator());
    }

    static Refusal refusalFor(Throwable failure) {
        if (failure instanceof TooLongHttpLineException) {
            return overLimit(HttpResponseStatus.REQUEST_URI_TOO_LONG, "The request's URL is", MAX_LINE_BYTES);
        }
        if (failure instanceof TooLongHttpHeaderException) {
            return overLimit(
                    HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
                    "The request's headers, with its cookies, are",
                    MAX_HEADER_BYTES);
        }
        if (failure instanceof TooLongHttpContentException) {
            return overLimit(HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE, "The request's body is", MAX_BODY_BYTES);
        }
        return new Refusal(HttpResponseStatus.BAD_REQUEST, "This is a plaza server, and that was not HTTP.");
    }

    private static Refusal overLimit(HttpResponseStatus status, String subject, int limitBytes) {
        return new Refusal(status, subject + " over the limit of " + Units.formatSize(limitBytes) + ".");
    }

    /** Passes a long body on as a failed request, where Netty would answer 413 with no reason. */
    private static final class BodyAggregator extends HttpObjectAggregator {
        BodyAggregator() {
            super(MAX_BODY_BYTES);
        }

        @Override
        protected @Nullable Object newContinueResponse(HttpMessage start, int maxBytes, ChannelPipeline pipeline) {
            return isContentLengthInvalid(start, maxBytes)
                    ? null
                    : super.newContinueResponse(start, maxBytes, pipeline);
        }

        @Override
        protected void handleOversizedMessage(ChannelHandlerContext context, HttpMessage oversized) {
            FullHttpRequest failed = new DefaultFullHttpRequest(oversized.protocolVersion(), HttpMethod.GET, "/");
            failed.setDecoderResult(DecoderResult.failure(new TooLongHttpContentException()));
            context.fireChannelRead(failed);
        }
    }
}
