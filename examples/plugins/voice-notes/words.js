const en = {
  title: "Voice notes",
  intro: "Record a thought while the agent works. Notes stay in this browser.",
  record: "Record",
  stop: "Stop",
  delete: "Delete",
  level: "Input level",
  none: "No notes yet.",
  recording: "Recording…",
  saved: "Saved.",
  noGrant: "Grant voice-notes: ui.microphone in Settings, and allow the microphone when your browser asks.",
  noDevice: "No microphone could be opened.",
  notSaved: "The note could not be saved in full.",
};

/** @type {typeof en} */
const zh = {
  title: "语音笔记",
  intro: "在智能体工作时录下你的想法。笔记只保存在此浏览器中。",
  record: "录音",
  stop: "停止",
  delete: "删除",
  level: "输入音量",
  none: "还没有笔记。",
  recording: "正在录音…",
  saved: "已保存。",
  noGrant: "请在设置中授予 voice-notes: ui.microphone，并在浏览器询问时允许使用麦克风。",
  noDevice: "无法打开麦克风。",
  notSaved: "笔记未能完整保存。",
};

export let lang = "en";
export let words = en;

/**
 * Calls draw once the console's language is known, and whenever that changes.
 * @param {() => void} draw
 */
export function followLanguage(draw) {
  interlock.onLanguage((language) => {
    [lang, words] = language.startsWith("zh") ? ["zh-CN", zh] : ["en", en];
    document.documentElement.lang = lang;
    draw();
  });
}
