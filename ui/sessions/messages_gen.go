// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package sessions

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"agent.failed":      "The agent was not changed. {{.Cause}}",
		"agent.name":        "Agent: {{.Agent}}",
		"project.add":       "Add project",
		"project.folder":    "Folder",
		"project.hint":      "Type its full path, then press Enter.",
		"sessions.name":     "Sessions",
		"sessions.remove":   "Take {{.Project}} off the list",
		"sessions.start":    "Start a session in {{.Project}}",
		"sessions.untitled": "Untitled",
		"sessions.waiting":  "Waiting for your answer",
		"sessions.working":  "Working",
	},
	"zh": {
		"agent.failed":      "智能体没有更换。{{.Cause}}",
		"agent.name":        "智能体：{{.Agent}}",
		"project.add":       "添加项目",
		"project.folder":    "文件夹",
		"project.hint":      "输入完整路径，然后按 Enter。",
		"sessions.name":     "会话",
		"sessions.remove":   "把 {{.Project}} 移出列表",
		"sessions.start":    "在 {{.Project}} 中开始会话",
		"sessions.untitled": "未命名",
		"sessions.waiting":  "等你答复",
		"sessions.working":  "工作中",
	},
}
