package org.polyad.lang.loop.lsp;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;

/** The loop language's server. */
@NonNullByDefault({})
public final class LoopServer implements LanguageServer {
  private static final Logger PROTOCOL_LOG = Logger.getLogger("org.eclipse.lsp4j");

  private final Documents documents;
  private final CompletableFuture<Integer> exit = new CompletableFuture<>();
  private final LifeCycle lifeCycle = new LifeCycle();

  private LoopServer(Documents documents) {
    this.documents = documents;
  }

  /**
   * Serves one client, until it says exit or its input ends.
   *
   * @return the protocol's exit status: 0 if the client asked for a shutdown first
   */
  public static int serve(InputStream in, OutputStream out) {
    // The client is told of every bad message, so a stack trace on standard error adds nothing.
    PROTOCOL_LOG.setLevel(Level.OFF);
    // Daemons, since a thread that waits for standard input cannot be stopped.
    ExecutorService threads =
        Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("Polyad language server").factory());
    try {
      Documents documents = new Documents(threads);
      LoopServer server = new LoopServer(documents);
      Launcher<LanguageClient> launcher =
          new LSPLauncher.Builder<LanguageClient>()
              .setLocalService(server)
              .setRemoteInterface(LanguageClient.class)
              .setInput(in)
              .setOutput(out)
              .setExecutorService(threads)
              .wrapMessages(server.lifeCycle::guard)
              .create();
      documents.connect(launcher.getRemoteProxy());
      Future<Void> listening = launcher.startListening();
      threads.submit(
          () -> {
            try {
              return listening.get();
            } finally {
              server.exit();
            }
          });
      return server.exit.join();
    } finally {
      threads.shutdownNow();
    }
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    documents.meet(
        Objects.requireNonNullElseGet(params.getCapabilities(), ClientCapabilities::new));
    ServerCapabilities offers = new ServerCapabilities();
    offers.setTextDocumentSync(TextDocumentSyncKind.Full);
    offers.setCompletionProvider(new CompletionOptions());
    offers.setHoverProvider(true);
    offers.setDefinitionProvider(true);
    offers.setReferencesProvider(true);
    offers.setDocumentHighlightProvider(true);
    offers.setRenameProvider(new RenameOptions(true));
    offers.setDocumentFormattingProvider(true);
    offers.setDocumentSymbolProvider(true);
    offers.setFoldingRangeProvider(true);
    offers.setCodeActionProvider(true);
    offers.setCodeLensProvider(new CodeLensOptions(false));
    offers.setSemanticTokensProvider(
        new SemanticTokensWithRegistrationOptions(Protocol.LEGEND, true));
    return CompletableFuture.completedFuture(
        new InitializeResult(offers, new ServerInfo("Polyad")));
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void exit() {
    exit.complete(lifeCycle.isShutDown() ? 0 : 1);
  }

  @Override
  public void setTrace(SetTraceParams params) {
    // The server writes no trace at any level.
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return documents;
  }

  /** A file stands alone and there are no settings, so the workspace's events mean nothing. */
  @Override
  public WorkspaceService getWorkspaceService() {
    return new WorkspaceService() {
      @Override
      public void didChangeConfiguration(DidChangeConfigurationParams params) {}

      @Override
      public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {}
    };
  }
}
