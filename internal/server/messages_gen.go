// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package server

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"audit.unreadable": "The audit log could not be read: {{.Cause}}",
		"command.unknown":  "The only command is /permission, followed by a preset.",
		"limit.calls":      "Too many of this plugin's calls are unanswered. Wait for some.",
		"limit.tabs":       "{{.Max}} tabs are connected already. Close some.",
		"outcome.never":    "It never reached Interlock.",
		"outcome.unknown":  "Interlock stopped before it answered, so it is not known whether that took effect. The page now shows how things stand.",
		"outdated":         "This page is from another release than the host. Reload it.",
		"plugin.unknown":   "No such plugin is running.",
		"request.unknown":  "The host does not understand this request.",
		"signOut.unsaved":  "The other browsers are signed out, but that could not be saved, so a restart may undo it: {{.Cause}}",
		"signedOut":        "This browser is not signed in. Open the link that Interlock printed when it started.",
	},
	"zh": {
		"audit.unreadable": "无法读取审计日志：{{.Cause}}",
		"command.unknown":  "唯一的命令是 /permission，后跟一个权限预设。",
		"limit.calls":      "此插件未完成的调用过多，请稍候。",
		"limit.tabs":       "已有 {{.Max}} 个标签页连接，请关闭一些。",
		"outcome.never":    "它没有送达 Interlock。",
		"outcome.unknown":  "Interlock 在答复之前已停止，因此无法确定该操作是否生效。页面现在显示的是实际状态。",
		"outdated":         "此页面与主机的版本不同，请重新加载。",
		"plugin.unknown":   "该插件未在运行。",
		"request.unknown":  "主机无法理解此请求。",
		"signOut.unsaved":  "其他浏览器已退出登录，但无法保存，重启后可能恢复：{{.Cause}}",
		"signedOut":        "此浏览器尚未登录。请打开 Interlock 启动时输出的链接。",
	},
}
