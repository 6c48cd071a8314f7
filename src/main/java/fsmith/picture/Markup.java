package fsmith.picture;

import fsmith.model.Diagnostic;

/** Users' text in SVG and HTML, where it stays text. */
final class Markup {
  private Markup() {}

  static String escaped(String text) {
    StringBuilder safe = new StringBuilder();
    Diagnostic.printable(text)
        .codePoints()
        .map(
            each ->
                Character.isDefined(each) && Character.getType(each) != Character.SURROGATE
                    ? each
                    : '?')
        .forEach(
            each ->
                safe.append(
                    "<>&\"'".indexOf(each) >= 0 ? "&#" + each + ";" : Character.toString(each)));
    return safe.toString();
  }
}
