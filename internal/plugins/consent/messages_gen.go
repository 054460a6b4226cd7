// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package consent

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"native.allow":      "Allow once",
		"native.asks":       "The plugin {{.Plugin}} asks to run {{.Operation}}.",
		"native.deny":       "Deny",
		"native.fact":       "{{.Name}}: {{.Value}}",
		"native.failed":     "The system's dialog could not be shown: {{.Cause}}",
		"native.fullAccess": "A route into Full access needs the console's own prompt, and this host uses the system's dialog.",
		"native.title":      "Interlock: allow a dangerous operation?",
		"page.nobody":       "No console is open, so nobody can be asked.",
	},
	"zh": {
		"native.allow":      "允许一次",
		"native.asks":       "插件 {{.Plugin}} 请求运行 {{.Operation}}。",
		"native.deny":       "拒绝",
		"native.fact":       "{{.Name}}：{{.Value}}",
		"native.failed":     "无法显示系统对话框：{{.Cause}}",
		"native.fullAccess": "进入 Full access 需要控制台自己的确认框，而此主机使用的是系统对话框。",
		"native.title":      "Interlock：允许危险操作吗？",
		"page.nobody":       "没有打开的控制台，无人可以询问。",
	},
}
