import { code } from "@streamdown/code";
import { createRoot } from "react-dom/client";
import { Streamdown } from "streamdown";

const root = createRoot(/** @type {HTMLElement} */ (document.getElementById("root")));
const plugins = { code };
// Like the console, it follows the end.
new ResizeObserver(() => scrollTo(0, document.body.scrollHeight)).observe(document.body);

/** @param {string} text @param {boolean} growing */
function show(text, growing) {
  root.render(
    <main>
      <Streamdown plugins={plugins} isAnimating={growing}>
        {text}
      </Streamdown>
    </main>,
  );
}

/** @param {string[]} pieces @param {number} pace */
function stream(pieces, pace) {
  pieces.forEach((_, i) => setTimeout(() => show(pieces.slice(0, i + 1).join(""), i + 1 < pieces.length), i * pace));
}

show("", false);
Object.assign(window, { stream });
