// JupyterLab fetches and starts MathJax for the first text that it shows, formula or not.

const MAY_HAVE_A_FORMULA = /[$\\]/; // each begins with one of these two

/** Makes MathJax wait for a text that needs it. @param {any} app */
export async function typesetOnlyFormulas(app) {
  await app.started;
  const typesetter = app.docRegistry.getWidgetFactory("Notebook").rendermime.latexTypesetter;
  const typeset = typesetter.typeset.bind(typesetter);
  typesetter.typeset = async (/** @type {HTMLElement} */ node) => {
    if (MAY_HAVE_A_FORMULA.test(node.textContent ?? "")) await typeset(node);
  };
}
