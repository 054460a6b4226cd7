const en = {
  title: "Tidy",
  intro: "Name or delete sessions that you have left behind. Interlock asks you before each deletion.",
  idle: "Unused for",
  anyTime: "any time",
  day: "a day",
  week: "a week",
  month: "a month",
  refresh: "Refresh",
  untitled: "Untitled",
  name: "Name",
  delete: "Delete",
  none: "Nothing to tidy.",
  noGrant: "Grant tidy: desktop.control in Settings, then press Refresh.",
  found: (/** @type {number} */ shown, /** @type {number} */ all) => `Showing ${shown} of ${all}, oldest first.`,
  entries: (/** @type {number} */ count) => (count === 1 ? "1 entry" : `${count} entries`),
  named: (/** @type {number} */ number) => `Named #${number} after its first message.`,
  hasTitle: (/** @type {number} */ number) => `#${number} has a title now, so it was left as it is.`,
  asking: (/** @type {number} */ number) => `Waiting for your answer about #${number}…`,
  deleted: (/** @type {number} */ number) => `Deleted #${number}.`,
};

/** @type {typeof en} */
const zh = {
  title: "整理",
  intro: "为不再使用的会话命名，或删除它们。每次删除前，Interlock 都会询问你。",
  idle: "未使用时长",
  anyTime: "不限",
  day: "一天",
  week: "一周",
  month: "一个月",
  refresh: "刷新",
  untitled: "未命名",
  name: "命名",
  delete: "删除",
  none: "没有需要整理的会话。",
  noGrant: "请在设置中授予 tidy: desktop.control，然后点击“刷新”。",
  found: (shown, all) => `共 ${all} 个，显示 ${shown} 个，最旧的在前。`,
  entries: (count) => `${count} 条记录`,
  named: (number) => `已用第一条消息为 #${number} 命名。`,
  hasTitle: (number) => `#${number} 已经有标题了，因此没有更改。`,
  asking: (number) => `正在等待你对 #${number} 的答复…`,
  deleted: (number) => `已删除 #${number}。`,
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
