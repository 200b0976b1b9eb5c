package org.polyad.tests.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.polyad.lang.loop.lsp.LoopServer;

/**
 * The server serves from initialize to shutdown, and answers with the protocol's errors outside.
 */
class LifeCycleTest {
  private static final String INITIALIZE = "'method': 'initialize', 'params': {'capabilities': {}}";
  private static final String OPEN =
      "'method': 'textDocument/didOpen', 'params': {'textDocument':"
          + " {'uri': 'untitled:f', 'version': 1, 'languageId': 'loop', 'text': ''}}";
  private static final String FOLD =
      "'method': 'textDocument/foldingRange', 'params': {'textDocument': {'uri': 'untitled:f'}}";
  private static final String SHUTDOWN = "'method': 'shutdown'";
  private static final String EXIT = "'method': 'exit'";

  /** By the number of the request; 0 stands for a result. */
  private final Map<Integer, Integer> codes = new TreeMap<>();

  @Test
  void requestsOutOfTurnGetErrors() {
    int status =
        serve(
            "'id': 1, " + FOLD,
            "'id': 2, " + SHUTDOWN,
            "'id': 3, 'method': 'initialize'",
            "'id': 4, " + INITIALIZE,
            "'id': 5, " + INITIALIZE,
            "'id': 6, 'method': 'unheard/of'",
            "'id': 7, " + SHUTDOWN,
            "'id': 8, " + FOLD,
            "'id': 9, " + SHUTDOWN,
            "'id': 10, " + INITIALIZE,
            EXIT);
    assertEquals(
        "{1=-32002, 2=-32002, 3=-32602, 4=0, 5=-32600, 6=-32601, 7=0, 8=-32600, 9=-32600, 10=-32600}",
        codes.toString());
    assertEquals(0, status);
  }

  @Test
  void aNotificationBeforeInitializeIsDropped() {
    serve(OPEN, "'id': 1, " + INITIALIZE, "'id': 2, " + FOLD);
    assertNotEquals(0, codes.getOrDefault(2, 0));
  }

  @Test
  void anEndWithoutShutdownHasStatusOne() {
    assertEquals(1, serve(EXIT));
    assertEquals(1, serve("'id': 1, " + SHUTDOWN, EXIT));
    assertEquals(1, serve("'id': 1, " + INITIALIZE, EXIT));
    assertEquals(1, serve("'id': 1, " + INITIALIZE));
  }

  private int serve(String... messages) {
    String input =
        Stream.of(messages)
            .map(message -> ("{'jsonrpc': '2.0', " + message + "}").replace('\'', '"'))
            .map(body -> "Content-Length: " + body.length() + "\r\n\r\n" + body)
            .collect(Collectors.joining());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int status = LoopServer.serve(new ByteArrayInputStream(input.getBytes(UTF_8)), out);
    Stream.of(out.toString(UTF_8).split("Content-Length: \\d+\r\n\r\n"))
        .filter(body -> body.contains("\"id\""))
        .map(body -> JsonParser.parseString(body).getAsJsonObject())
        .forEach(reply -> codes.put(reply.get("id").getAsInt(), code(reply)));
    return status;
  }

  private static int code(JsonObject reply) {
    return reply.has("error") ? reply.getAsJsonObject("error").get("code").getAsInt() : 0;
  }
}
