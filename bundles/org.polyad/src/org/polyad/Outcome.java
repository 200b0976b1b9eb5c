package org.polyad;

import org.polyad.run.Finding;

/** What a check or a benchmark found. */
public final class Outcome {
  private final Finding finding;
  private final String remarks;

  Outcome(Finding finding) {
    this(finding, "");
  }

  Outcome(Finding finding, String remarks) {
    this.finding = finding;
    this.remarks = remarks;
  }

  /** False if a check found a difference, or could not decide. */
  public boolean passed() {
    return finding.passed();
  }

  /** Lines for people, of which the first sums up. The wording may change. */
  public String text() {
    return Printable.lines(finding.text() + remarks);
  }
}
