package org.polyad.lang.loop.lsp;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.MessageIssue;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/**
 * Lets messages reach the server only between initialize and shutdown. Outside that time, as the
 * protocol says, a request gets an error and a notification other than exit is dropped.
 */
@NonNullByDefault({})
final class LifeCycle {
  private enum Stage {
    NEW,
    SERVING,
    SHUT_DOWN
  }

  private final AtomicReference<Stage> stage = new AtomicReference<>(Stage.NEW);

  boolean isShutDown() {
    return stage.get() == Stage.SHUT_DOWN;
  }

  /** LSP4J offers both directions. The client's messages are those that go to its endpoint. */
  MessageConsumer guard(MessageConsumer next) {
    return next instanceof RemoteEndpoint endpoint ? message -> receive(message, endpoint) : next;
  }

  private void receive(Message message, RemoteEndpoint endpoint) {
    switch (message) {
      case RequestMessage request ->
          admit(request)
              .ifPresentOrElse(
                  issue -> endpoint.handle(request, List.of(issue)),
                  () -> endpoint.consume(request));
      case NotificationMessage notification -> {
        if (stage.get() == Stage.SERVING || "exit".equals(notification.getMethod())) {
          endpoint.consume(notification);
        }
      }
      default -> endpoint.consume(message);
    }
  }

  /** Moves to the next stage, or gives the reason why the request has no place in this one. */
  private Optional<MessageIssue> admit(RequestMessage request) {
    boolean initializes = "initialize".equals(request.getMethod());
    return switch (stage.get()) {
      case NEW -> {
        if (!initializes) {
          yield error(ResponseErrorCode.ServerNotInitialized, "initialize must come first");
        }
        if (request.getParams() == null) {
          yield error(ResponseErrorCode.InvalidParams, "initialize needs its parameters");
        }
        stage.set(Stage.SERVING);
        yield Optional.empty();
      }
      case SERVING -> {
        if (initializes) {
          yield error(ResponseErrorCode.InvalidRequest, "the server is initialized already");
        }
        if ("shutdown".equals(request.getMethod())) {
          stage.set(Stage.SHUT_DOWN);
        }
        yield Optional.empty();
      }
      case SHUT_DOWN -> error(ResponseErrorCode.InvalidRequest, "only exit may follow shutdown");
    };
  }

  private static Optional<MessageIssue> error(ResponseErrorCode code, String message) {
    return Optional.of(new MessageIssue(message, code.getValue()));
  }
}
