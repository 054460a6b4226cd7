// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package consent

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"lapsed.outdated":  "Plugin {{.Plugin}} did not run {{.Operation}}: what it asked about is gone, or has changed.",
		"lapsed.timedOut":  "Plugin {{.Plugin}} did not run {{.Operation}}: the prompt expired with no answer.",
		"lapsed.withdrawn": "Plugin {{.Plugin}} did not run {{.Operation}}: the page that asked, or its grant, is gone.",
		"native.allow":     "Allow once",
		"native.asks":      "The plugin {{.Plugin}} asks to run {{.Operation}}.",
		"native.deny":      "Deny",
		"native.expires":   "With no answer, it is refused at {{.Time}}.",
		"native.fact":      "{{.Name}}: {{.Value}}",
		"native.failed":    "The system's dialog failed: {{.Cause}}",
		"native.gated":     "This call needs a ticked acknowledgement, which only the console's own prompt has, and this host uses the system's dialog.",
		"native.hasty":     "The system's dialog was answered too quickly to have been read.",
		"native.revised":   "These facts have changed since you were first asked.",
		"native.title":     "Interlock: allow a dangerous operation?",
		"page.nobody":      "No console is open, so nobody can be asked.",
	},
	"zh": {
		"lapsed.outdated":  "插件 {{.Plugin}} 未执行 {{.Operation}}：所询问的对象已不存在或已改变。",
		"lapsed.timedOut":  "插件 {{.Plugin}} 未执行 {{.Operation}}：询问已超时，没有得到答复。",
		"lapsed.withdrawn": "插件 {{.Plugin}} 未执行 {{.Operation}}：发起询问的页面或其授权已不存在。",
		"native.allow":     "允许一次",
		"native.asks":      "插件 {{.Plugin}} 请求运行 {{.Operation}}。",
		"native.deny":      "拒绝",
		"native.expires":   "若不答复，将于 {{.Time}} 拒绝。",
		"native.fact":      "{{.Name}}：{{.Value}}",
		"native.failed":    "系统对话框出错：{{.Cause}}",
		"native.gated":     "此调用需要勾选确认，只有控制台自己的确认框才有该选项，而此主机使用的是系统对话框。",
		"native.hasty":     "系统对话框被答复得太快，来不及阅读。",
		"native.revised":   "自首次询问以来，这些信息已有变化。",
		"native.title":     "Interlock：允许危险操作吗？",
		"page.nobody":      "没有打开的控制台，无人可以询问。",
	},
}
