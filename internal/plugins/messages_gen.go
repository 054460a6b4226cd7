// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package plugins

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"broken":           "The plugin in {{.Folder}} did not load: {{.Cause}}",
		"fault.folder":     "its id, {{.ID}}, must be the name of its folder.",
		"fault.id":         "its id, {{.ID}}, must be 1 to 40 lower-case letters, digits and hyphens.",
		"fault.large":      "its plugin.json is larger than {{.KiB}} KiB.",
		"fault.limit":      "at most {{.Max}} plugins can run.",
		"fault.misspelt":   "its plugin.json needs both id and panel, and this in it has no effect: {{.Keys}}.",
		"fault.noPanel":    "its plugin.json names no panel.",
		"fault.noPort":     "no port is free for it.",
		"fault.panel":      "its panel, {{.Panel}}, is not a file inside its folder.",
		"fault.permission": "{{.Name}} is not a permission. There are desktop.control and ui.microphone.",
		"fault.port":       "its port, {{.Port}}, cannot be used ({{.Cause}}). Free that port and restart.",
		"fault.syntax":     "line {{.Line}} of plugin.json is not valid JSON ({{.Cause}}).",
		"fault.type":       "line {{.Line}} of plugin.json has the wrong type. In one object, id, name and panel are strings, and permissions is a list of strings.",
		"fault.unreadable": "its plugin.json cannot be read ({{.Cause}}).",
		"grant.undeclared": "No running plugin asks for that permission.",
		"grant.unsaved":    "The permission was not granted, because that could not be saved: {{.Cause}}",
		"ignored":          "The plugin in {{.Folder}} loaded, but this in its plugin.json has no effect: {{.Keys}}. The keys are id, name, panel and permissions.",
		"revoke.unsaved":   "The permission is revoked, but that could not be saved, so a restart may undo it: {{.Cause}}",
	},
	"zh": {
		"broken":           "{{.Folder}} 中的插件未能加载：{{.Cause}}",
		"fault.folder":     "其 id {{.ID}} 必须与文件夹同名。",
		"fault.id":         "其 id {{.ID}} 必须由 1 至 40 个小写字母、数字或连字符组成。",
		"fault.large":      "plugin.json 超过 {{.KiB}} KiB。",
		"fault.limit":      "最多只能运行 {{.Max}} 个插件。",
		"fault.misspelt":   "plugin.json 需要 id 和 panel，而其中的这些键不起作用：{{.Keys}}。",
		"fault.noPanel":    "plugin.json 未指定 panel。",
		"fault.noPort":     "没有可供其使用的空闲端口。",
		"fault.panel":      "其 panel {{.Panel}} 不是该文件夹内的文件。",
		"fault.permission": "{{.Name}} 不是有效的权限。可用的权限为 desktop.control 和 ui.microphone。",
		"fault.port":       "无法使用其端口 {{.Port}}（{{.Cause}}）。请释放该端口后重启。",
		"fault.syntax":     "plugin.json 第 {{.Line}} 行不是有效的 JSON（{{.Cause}}）。",
		"fault.type":       "plugin.json 第 {{.Line}} 行的类型有误。文件应为一个对象，其中 id、name 和 panel 是字符串，permissions 是字符串列表。",
		"fault.unreadable": "无法读取 plugin.json（{{.Cause}}）。",
		"grant.undeclared": "没有正在运行的插件请求该权限。",
		"grant.unsaved":    "授权无法保存，因此未生效：{{.Cause}}",
		"ignored":          "{{.Folder}} 中的插件已加载，但 plugin.json 中的这些键不起作用：{{.Keys}}。可用的键为 id、name、panel 和 permissions。",
		"revoke.unsaved":   "权限已撤销，但无法保存，重启后可能恢复：{{.Cause}}",
	},
}
