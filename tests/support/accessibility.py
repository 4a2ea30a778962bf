"""axe-core's audit of whatever a page shows now."""

from pathlib import Path

from tests.support.fixtures import missing

_AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

_AUDIT = """async () => {
  // Colours are judged once they have stopped fading.
  const fades = document.getAnimations().filter((each) => each instanceof CSSTransition);
  await Promise.allSettled(fades.map((each) => each.finished));
  // The page's policy forbids axe to fetch style sheets, which only its experimental rules want.
  const options = { resultTypes: ["violations"], preload: false, iframes: false };
  const { violations } = await axe.run(options);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
}"""


def assert_accessible(page):
    """The page breaks none of axe-core's default rules: WCAG A and AA, and best practice."""
    if not _AXE.exists():
        missing("axe-core is missing. Install it: npm ci")
    if not page.evaluate("'axe' in window"):
        # Evaluated and not added as a script, which the page's policy would refuse.
        page.evaluate(f"() => {{ {_AXE.read_text(encoding='utf-8')}\n}}")
    violations = page.evaluate(_AUDIT)
    assert not violations, "\n".join(violations)
