// Voice notes asks for the microphone and nothing else, so it cannot see or
// drive the console. Its notes live in the storage of its own origin.
import { followLanguage, lang, words } from "./words.js";

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const button = find("#record");
const status = find("#status");
const level = /** @type {HTMLMeterElement} */ (find("#level"));

// The Cache API is the shortest way to keep blobs. A note's URL is its time.
const notes = await caches.open("notes");
// A panel is closed without warning, so a recording is stored as it goes, in parts
// whose URLs add a query to the note's. The whole replaces them when it is stopped.
const partLength = 250;
const withParts = { ignoreSearch: true };

/** @type {MediaRecorder | "opening" | undefined} */
let recorder;
/** The note that is being recorded. */
let current = "";

async function record() {
  let stream;
  recorder = "opening";
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  } catch (error) {
    recorder = undefined;
    status.textContent = /** @type {DOMException} */ (error).name === "NotAllowedError" ? words.noGrant : words.noDevice;
    return;
  }
  const stopMeter = meter(stream);
  recorder = new MediaRecorder(stream);
  const note = (current = `/${Date.now()}`);
  /** @type {Blob[]} */
  const parts = [];
  let stored = Promise.resolve();
  recorder.ondataavailable = ({ data }) => {
    const url = `${note}?${parts.push(data)}`;
    // In order, and none after one that failed: audio with a gap does not play.
    stored = stored.then(() => notes.put(url, new Response(data)));
    stored.catch(() => recorder !== "opening" && current === note && recorder?.stop());
  };
  recorder.onstop = () => {
    for (const track of stream.getTracks()) track.stop();
    stopMeter();
    recorder = undefined;
    current = "";
    button.textContent = words.record;
    Promise.allSettled([stored]).then(() => save(note, join(parts)));
  };
  recorder.start(partLength);
  button.textContent = words.stop;
  status.textContent = words.recording;
}

/**
 * Shows a stream's level and length, and returns the function that stops that.
 * @param {MediaStream} stream
 */
function meter(stream) {
  const context = new AudioContext();
  const analyser = context.createAnalyser();
  const samples = new Float32Array(analyser.fftSize);
  context.createMediaStreamSource(stream).connect(analyser);
  const start = performance.now();
  const timer = setInterval(() => {
    analyser.getFloatTimeDomainData(samples);
    // A peak shows at once and falls back slowly, as on a mixing desk.
    level.value = Math.max(Math.sqrt(Math.max(...samples)) || 0, level.value - 0.04);
    const seconds = Math.floor((performance.now() - start) / 1000);
    find("#clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }, 40);
  return () => {
    clearInterval(timer);
    context.close();
    level.value = 0;
  };
}

const join = (/** @type {Blob[]} */ parts) => new Blob(parts, { type: parts[0]?.type });

/**
 * @param {string} note
 * @param {Blob} audio
 */
async function save(note, audio) {
  const saved = await notes.put(note, new Response(audio)).then(() => true, () => false);
  for (const key of saved ? await notes.keys(note, withParts) : []) {
    if (new URL(key.url).search) await notes.delete(key);
  }
  await show();
  status.textContent = saved ? words.saved : words.notSaved;
}

/** @param {string} note */
async function load(note) {
  const whole = await notes.match(note);
  const parts = whole ? [whole] : await notes.matchAll(note, withParts);
  return join(await Promise.all(parts.map((part) => part.blob())));
}

async function show() {
  const all = new Set((await notes.keys()).map((key) => new URL(key.url).pathname));
  all.delete(current);
  const rows = await Promise.all([...all].sort().reverse().map(row));
  for (const audio of document.querySelectorAll("audio")) URL.revokeObjectURL(audio.src);
  find("#notes").replaceChildren(...rows);
  status.textContent = current ? words.recording : rows.length > 0 ? "" : words.none;
}

/** @param {string} note */
async function row(note) {
  const item = document.importNode(/** @type {HTMLTemplateElement} */ (find("#note")).content, true);
  const [time, remove, audio] = /** @type {NodeListOf<HTMLElement>} */ (item.querySelectorAll("time, button, audio"));
  const when = new Date(Number(note.slice(1))).toLocaleString(lang, { dateStyle: "medium", timeStyle: "medium" });
  time.textContent = audio.ariaLabel = when;
  audio.setAttribute("src", URL.createObjectURL(await load(note)));
  remove.textContent = words.delete;
  remove.ariaLabel = `${words.delete} ${when}`;
  remove.onclick = async () => {
    await notes.delete(note, withParts);
    await show();
    button.focus();
  };
  return item;
}

button.onclick = () => {
  if (!recorder) record();
  else if (recorder !== "opening") recorder.stop();
};
followLanguage(async () => {
  find("h1").textContent = words.title;
  find("#intro").textContent = words.intro;
  level.ariaLabel = words.level;
  await show();
  button.textContent = current ? words.stop : words.record;
});
