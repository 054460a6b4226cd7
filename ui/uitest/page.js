// The functions that the kit runs in the page. None of them becomes a global.
/* exported inspect, aim, byText, animationsEnded, frameOrigin, choose, upload, paused */

/** @param {Element} el */
function visible(el) {
  const { width, height } = el.getBoundingClientRect();
  return width > 0 && height > 0 && el.checkVisibility({ visibilityProperty: true });
}

/** @param {HTMLInputElement} el Any element: an input has the most to say. */
function inspect(el) {
  const { x, y, width, height } = el.getBoundingClientRect();
  return {
    box: { x, y, width, height },
    visible: visible(el),
    focused: el.matches(":focus"),
    checked: el.matches(":checked, [aria-checked=true]"),
    checkable: el.matches("input:is([type=checkbox], [type=radio]), option, [aria-checked]"),
    hasValue: "value" in el,
    disabled: el.matches(":disabled, [aria-disabled=true], [aria-disabled=true] *"),
    text: el.innerText ?? el.textContent,
    value: String(el.value ?? ""),
    attributes: Object.fromEntries([...el.attributes].map((a) => [a.name, a.value])),
  };
}

/**
 * Brings an element into view and says what keeps a pointer from its centre.
 * @param {HTMLInputElement} el
 */
async function aim(el) {
  const cover = () => {
    const { x, y, width, height } = el.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    if (el.contains(hit) || hit?.closest("label")?.control === el) return "";
    return hit ? `covered by <${hit.localName} class="${hit.getAttribute("class") ?? ""}">` : "out of view";
  };
  if (cover()) el.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const before = JSON.stringify(el.getBoundingClientRect());
  await new Promise(requestAnimationFrame);
  const moving = before !== JSON.stringify(el.getBoundingClientRect());
  return { ...inspect(el), obstacle: moving ? "moving" : cover() };
}

/**
 * Finds the innermost visible elements whose whole text matches.
 * @param {ParentNode} root
 * @param {string} source A regular expression.
 */
function byText(root, source) {
  const pattern = new RegExp(source);
  const found = [...root.querySelectorAll("body *")].filter(
    (el) => el instanceof HTMLElement && visible(el) && pattern.test(el.innerText.replace(/\s+/g, " ").trim()),
  );
  return found.filter((el, i) => !el.contains(found[i + 1] ?? null));
}

async function animationsEnded() {
  const finite = document.getAnimations().filter((a) => a.playState === "running" && a.effect?.getComputedTiming().endTime !== Infinity);
  await Promise.allSettled(finite.map((a) => a.finished));
}

/** @param {HTMLIFrameElement} frame */
function frameOrigin(frame) {
  const { x, y } = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  return { x: x + frame.clientLeft + parseFloat(style.paddingLeft), y: y + frame.clientTop + parseFloat(style.paddingTop) };
}

/** @param {Element} field */
function announceChange(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Selects one option for each pattern, or says why it cannot.
 * @param {Element} select
 * @param {string[]} sources Regular expressions.
 */
function choose(select, sources) {
  if (!(select instanceof HTMLSelectElement)) return "it is not a <select>";
  if (sources.length !== 1 && !select.multiple) return "it takes exactly one option";
  const offered = [...select.options].filter((option) => !option.matches(":disabled") && !option.hidden);
  const matches = sources.map((source) => offered.filter((option) => new RegExp(source).test(option.label)));
  if (matches.some((found) => found.length !== 1)) return `it offers ${JSON.stringify(offered.map((option) => option.label))}`;
  const chosen = matches.flat();
  select.focus();
  if ([...select.options].every((option) => option.selected === chosen.includes(option))) return "";
  select.selectedIndex = -1;
  for (const option of chosen) option.selected = true;
  announceChange(select);
  return "";
}

/**
 * Gives files to a file input, or says why it cannot.
 * @param {Element} input
 * @param {{ Name: string, Type: string, Data: string | null }[]} files
 */
function upload(input, files) {
  if (!(input instanceof HTMLInputElement) || input.type !== "file") return "it is not a file input";
  if (input.matches(":disabled")) return "it is disabled";
  if (files.length > 1 && !input.multiple) return "it takes one file";
  const transfer = new DataTransfer();
  for (const { Name, Type, Data } of files) {
    transfer.items.add(new File([Uint8Array.from(atob(Data ?? ""), (c) => c.charCodeAt(0))], Name, { type: Type }));
  }
  input.files = transfer.files;
  announceChange(input);
  return "";
}

/**
 * Reports whether a pause goes on. The first call in each document starts it.
 * @param {string} id
 */
function paused(id) {
  const key = Symbol.for(id);
  if (!Reflect.has(window, key)) {
    const { title } = document;
    const resume = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "F8") return;
      event.stopImmediatePropagation();
      removeEventListener("keydown", resume, true);
      if (document.title === "⏸ F8") document.title = title;
      Reflect.set(window, key, false);
    };
    Reflect.set(window, key, true);
    addEventListener("keydown", resume, true);
    document.title = "⏸ F8";
  }
  return Reflect.get(window, key);
}
