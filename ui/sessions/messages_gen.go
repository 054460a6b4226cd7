// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package sessions

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"agent.failed":      "The agent was not changed. {{.Cause}}",
		"agent.name":        "Agent: {{.Agent}}",
		"hosts.failed":      "The hosts could not be loaded. {{.Cause}}",
		"hosts.intro":       "Agents in the sandbox reach these hosts without asking. Once you remove one, its next connection asks again.",
		"hosts.loading":     "Loading the hosts…",
		"hosts.local":       "{{.Scope}} · On this computer or its network",
		"hosts.none":        "No hosts are allowed yet. When an agent in the sandbox needs one, it asks you in its session.",
		"hosts.project":     "Every session",
		"hosts.remove":      "Remove {{.Host}} ({{.Scope}})",
		"hosts.session":     "Session #{{.Number}}",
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
		"hosts.failed":      "无法加载主机。{{.Cause}}",
		"hosts.intro":       "沙箱中的智能体无需询问即可连接这些主机。移除后，下一次连接会重新询问。",
		"hosts.loading":     "正在加载主机…",
		"hosts.local":       "{{.Scope}} · 位于本机或本机所在的网络",
		"hosts.none":        "尚未允许任何主机。沙箱中的智能体需要连接主机时，会在会话中询问你。",
		"hosts.project":     "所有会话",
		"hosts.remove":      "移除 {{.Host}}（{{.Scope}}）",
		"hosts.session":     "会话 #{{.Number}}",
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
