package org.polyad.lang.c.syntax;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTInitializerClause;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTProblemStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTTypeId;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdExpression;
import org.eclipse.cdt.core.dom.ast.gnu.c.GCCLanguage;
import org.eclipse.cdt.core.dom.parser.IScannerExtensionConfiguration;
import org.eclipse.cdt.core.dom.parser.ISourceCodeParser;
import org.eclipse.cdt.core.dom.parser.c.GCCScannerExtensionConfiguration;
import org.eclipse.cdt.core.dom.parser.c.ICParserExtensionConfiguration;
import org.eclipse.cdt.core.index.IIndex;
import org.eclipse.cdt.core.parser.EndOfFileException;
import org.eclipse.cdt.core.parser.IGCCToken;
import org.eclipse.cdt.core.parser.IParserLogService;
import org.eclipse.cdt.core.parser.IParserSettings;
import org.eclipse.cdt.core.parser.IScanner;
import org.eclipse.cdt.core.parser.IScannerInfo;
import org.eclipse.cdt.core.parser.IToken;
import org.eclipse.cdt.core.parser.ParserMode;
import org.eclipse.cdt.internal.core.dom.parser.ASTNode;
import org.eclipse.cdt.internal.core.dom.parser.BacktrackException;
import org.eclipse.cdt.internal.core.dom.parser.DeclarationOptions;
import org.eclipse.cdt.internal.core.dom.parser.c.GNUCSourceParser;
import org.eclipse.jdt.annotation.NonNullByDefault;

/**
 * GNU C, with a parser that puts a syntax error where it got stuck. CDT's own blames the whole
 * statement, even a loop. It also reads {@code __int128} and {@link GenericSelection _Generic}.
 */
@NonNullByDefault({})
final class LocatingLanguage extends GCCLanguage {
  @Override
  protected ISourceCodeParser createParser(
      IScanner scanner,
      ParserMode mode,
      IParserLogService log,
      IIndex index,
      int options,
      IParserSettings settings) {
    return new Parser(scanner, mode, log, getParserExtensionConfiguration());
  }

  @Override
  protected IScannerExtensionConfiguration getScannerExtensionConfiguration(IScannerInfo info) {
    return new Keywords();
  }

  private static final class Keywords extends GCCScannerExtensionConfiguration {
    Keywords() {
      addKeyword("__int128".toCharArray(), IGCCToken.t__int128);
    }
  }

  private static final class Parser extends GNUCSourceParser {
    private int furthest;

    Parser(
        IScanner scanner,
        ParserMode mode,
        IParserLogService log,
        ICParserExtensionConfiguration extensions) {
      super(scanner, mode, log, extensions);
    }

    @Override
    protected void throwBacktrack(IToken token) throws BacktrackException {
      furthest = Math.max(furthest, token.getOffset());
      super.throwBacktrack(token);
    }

    @Override
    protected IASTStatement statement() throws EndOfFileException, BacktrackException {
      try {
        return super.statement();
      } catch (BacktrackException stuck) {
        furthest = Math.max(furthest, stuck.getOffset());
        throw stuck;
      }
    }

    @Override
    protected IASTExpression primaryExpression(CastExprCtx context, ITemplateIdStrategy strategy)
        throws EndOfFileException, BacktrackException {
      if (LT(1) != IToken.tIDENTIFIER || !GenericSelection.KEYWORD.equals(LA(1).getImage())) {
        return super.primaryExpression(context, strategy);
      }
      IASTExpression keyword = super.primaryExpression(context, strategy);
      consume(IToken.tLPAREN);
      List<IASTInitializerClause> parts = new ArrayList<>(List.of(constantExpression()));
      while (LT(1) == IToken.tCOMMA) {
        consume();
        parts.add(association());
        consume(IToken.tCOLON);
        parts.add(constantExpression());
      }
      int end = consume(IToken.tRPAREN).getEndOffset();
      return setRange(
          getNodeFactory()
              .newFunctionCallExpression(keyword, parts.toArray(IASTInitializerClause[]::new)),
          keyword,
          end);
    }

    private IToken nextColon() throws EndOfFileException, BacktrackException {
      int ahead = 1;
      for (; LT(ahead) != IToken.tCOLON; ahead++) {
        if (LT(ahead) == IToken.tSEMI) {
          throwBacktrack(LA(1));
        }
      }
      return LA(ahead);
    }

    private IASTExpression association() throws EndOfFileException, BacktrackException {
      if (LT(1) == IToken.t_default) {
        IToken word = consume();
        return setRange(
            getNodeFactory().newLiteralExpression(IASTLiteralExpression.lk_integer_constant, "0"),
            word.getOffset(),
            word.getEndOffset());
      }
      // CDT would take the colon for that of a bit-field.
      IToken colon = nextColon();
      IASTTypeId type;
      colon.setType(IToken.tRPAREN);
      try {
        type = typeId(DeclarationOptions.TYPEID);
      } finally {
        colon.setType(IToken.tCOLON);
      }
      return setRange(
          getNodeFactory().newTypeIdExpression(IASTTypeIdExpression.op_sizeof, type), type);
    }

    @Override
    protected IASTProblemStatement skipProblemStatement(int offset) {
      IASTProblemStatement skipped = super.skipProblemStatement(offset);
      if (furthest > offset) {
        ((ASTNode) skipped.getProblem()).setOffsetAndLength(furthest, 1);
      }
      return skipped;
    }
  }
}
