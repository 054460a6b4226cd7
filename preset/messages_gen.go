// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package preset

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"preset.fullAccess":     "The agent can do anything on this computer, without asking.",
		"preset.readOnly":       "The agent can read. Anything else is blocked, or you are asked.",
		"preset.workspaceWrite": "The agent can also change files in the workspace, including code that you later run.",
	},
	"zh": {
		"preset.fullAccess":     "智能体可以在这台电脑上做任何事，不再询问。",
		"preset.readOnly":       "智能体只能读取，其他操作会被拦截或先询问你。",
		"preset.workspaceWrite": "智能体还可以修改工作区内的文件，包括你之后会运行的代码。",
	},
}
