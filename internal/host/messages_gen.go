// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package host

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"agent.fixed":          "This session has begun, so it keeps its agent. Start a new one for another.",
		"agent.unknown":        "That agent is not installed.",
		"default.conflict":     "The default was changed elsewhere, to {{.Label}}. Nothing was saved.",
		"delete.unwiped":       "The session is deleted, but its text is still in the data folder: {{.Cause}}",
		"fullAccess.meanwhile": "The preset became Full access while this call was on its way, so it was refused.",
		"host.stopping":        "The host is stopping.",
		"limit.busy":           "{{.Max}} sessions are working already. Wait for one, or stop it.",
		"limit.projects":       "There are {{.Max}} projects already. Remove some first.",
		"limit.queue":          "{{.Max}} messages are waiting already. Let some run, or stop the agent.",
		"limit.sessions":       "There are {{.Max}} sessions already. Delete some first.",
		"preset.meanwhile":     "The preset was lowered while this change was on its way, so it was refused.",
		"preset.unsaved":       "{{.Label}} is in force, but could not be saved, so a restart may undo it: {{.Cause}}",
		"project.inUse":        "A project can be removed only once it has no sessions, and is not the one that --workspace names.",
		"project.missing":      "There is no such project. It may have been removed.",
		"prompt.revoked":       "The message was refused, because its sender’s grant is gone.",
		"request.missing":      "Request #{{.Number}} is not waiting for an answer.",
		"session.missing":      "There is no such session. It may have been deleted.",
		"store.failed":         "The change was refused, because it could not be saved: {{.Cause}}",
		"transcript.unsaved":   "This transcript could not be saved, and a restart may lose its end: {{.Cause}}",
	},
	"zh": {
		"agent.fixed":          "此会话已经开始，不能再更换智能体。如需更换，请新建会话。",
		"agent.unknown":        "尚未安装该智能体。",
		"default.conflict":     "默认值已在别处改为 {{.Label}}，本次更改未保存。",
		"delete.unwiped":       "会话已删除，但其内容仍留在数据文件夹中：{{.Cause}}",
		"fullAccess.meanwhile": "调用途中权限预设变为 Full access，因此调用被拒绝。",
		"host.stopping":        "主机正在停止。",
		"limit.busy":           "已有 {{.Max}} 个会话在工作。请等待或停止其中一个。",
		"limit.projects":       "项目已达 {{.Max}} 个，请先移除一些。",
		"limit.queue":          "已有 {{.Max}} 条消息在排队。请等待其运行，或停止智能体。",
		"limit.sessions":       "会话已达 {{.Max}} 个，请先删除一些。",
		"preset.meanwhile":     "更改途中权限预设被降低，因此本次更改被拒绝。",
		"preset.unsaved":       "{{.Label}} 已生效，但无法保存，重启后可能失效：{{.Cause}}",
		"project.inUse":        "只有没有会话、且不是 --workspace 所指的项目才能移除。",
		"project.missing":      "该项目不存在，可能已被移除。",
		"prompt.revoked":       "发送方的授权已不存在，消息被拒绝。",
		"request.missing":      "请求 #{{.Number}} 并未在等待答复。",
		"session.missing":      "该会话不存在，可能已被删除。",
		"store.failed":         "更改无法保存，因此被拒绝：{{.Cause}}",
		"transcript.unsaved":   "此记录无法保存，重启后末尾部分可能丢失：{{.Cause}}",
	},
}
