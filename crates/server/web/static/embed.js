// Defines <boardhall-match> on another site. It works from a script tag with or without type="module".

{
  const element = "./assets/js/embed/element.js";
  const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);
  import(script ? new URL(element, script.src).href : element);
}
