package org.polyad.ui.trial;

import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.TitleAreaDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.polyad.ui.Icons;

/** Edits the sizes, data and time limit with which a function is run. */
@NonNullByDefault({})
final class TrialDataDialog extends TitleAreaDialog {
  private static final int LINES = 3;

  private final TrialData.Owner owner;
  private TrialData data;
  private Text sizes;
  private Text fills;
  private Text files;
  private Text setUp;
  private Text seconds;

  private TrialDataDialog(Shell parent, TrialData.Owner owner) throws CoreException {
    super(parent);
    this.owner = owner;
    this.data = owner.load();
    setHelpAvailable(false);
  }

  /** Returns whether the user wants a run with the data, which are then stored. */
  static boolean edit(Shell parent, TrialData.Owner owner) throws CoreException {
    TrialDataDialog dialog = new TrialDataDialog(parent, owner);
    boolean accepted = dialog.open() == OK;
    if (accepted) {
      owner.store(dialog.data);
    }
    return accepted;
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    getShell().setText("Sizes and Data");
    setTitle(owner.kind().title() + ": " + owner.function());
    setMessage("Polyad chooses whatever you leave out.");
    Image banner = Icons.WIZARD_BANNER.createImage();
    setTitleImage(banner);
    parent.addDisposeListener(event -> banner.dispose());

    Composite area = (Composite) super.createDialogArea(parent);
    Composite form = new Composite(area, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(10, 10).applyTo(form);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(form);
    sizes = addField(form, "&Sizes (--size), as n=100, m=3:", data.sizes(), SWT.SINGLE);
    fills =
        addField(
            form,
            "&Data (--fill), one to a line, as index=k%n; k numbers the element, r is random:",
            data.fills(),
            SWT.MULTI | SWT.V_SCROLL);
    files =
        addField(
            form,
            "&Files (--data), one to a line, as x=x.npy, from the source's folder:",
            data.files(),
            SWT.MULTI | SWT.V_SCROLL);
    for (Text lines : List.of(fills, files)) {
      GridDataFactory.fillDefaults()
          .grab(true, true)
          .hint(SWT.DEFAULT, lines.getLineHeight() * LINES)
          .applyTo(lines);
    }
    setUp =
        addField(
            form,
            "Set-&up function (--setup), which fills globals or builds arguments:",
            data.setUp(),
            SWT.SINGLE);
    seconds = addField(form, "&Time limit in seconds (--timeout):", data.seconds(), SWT.SINGLE);
    return area;
  }

  private Text addField(Composite form, String label, String value, int style) {
    new Label(form, SWT.NONE).setText(label);
    Text text = new Text(form, SWT.BORDER | style);
    text.setText(value);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(text);
    text.addModifyListener(event -> validate());
    return text;
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, IDialogConstants.OK_ID, "Run", true);
    createButton(parent, IDialogConstants.CANCEL_ID, IDialogConstants.CANCEL_LABEL, false);
  }

  private void validate() {
    data =
        new TrialData(
            sizes.getText(), fills.getText(), files.getText(), setUp.getText(), seconds.getText());
    try {
      data.toTrial(owner.folder());
      setErrorMessage(null);
    } catch (IllegalArgumentException wrong) {
      setErrorMessage(wrong.getMessage());
    }
    getButton(IDialogConstants.OK_ID).setEnabled(getErrorMessage() == null);
  }

  @Override
  protected boolean isResizable() {
    return true;
  }
}
