// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package command

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"command.close":         "Close",
		"command.current":       "Current",
		"command.early":         "The commands have yet to load. /{{.Name}} will be sent if it is one of them. Press Ctrl+Enter to send it now.",
		"command.empty":         "There are no options.",
		"command.files":         "Files",
		"command.filesFailed":   "The files could not be listed. {{.Cause}}",
		"command.filter":        "Filter options",
		"command.loadFailed":    "The options could not be loaded. {{.Cause}}",
		"command.loading":       "Loading options…",
		"command.lookAlike":     "/{{.Name}} is not a command, so nothing was run. Did you mean /{{.Like}}? To send it as a message, put a word before it.",
		"command.menu":          "Commands",
		"command.more":          "and {{.Count}} more",
		"command.noMatch":       "No option matches.",
		"command.options":       "Options",
		"command.retry":         "Retry",
		"command.selectFailed":  "That did not work. {{.Cause}}",
		"command.selecting":     "Working on “{{.Option}}”…",
		"command.sendAnyway":    "Send as a message",
		"command.separator":     ", ",
		"command.unknown":       "/{{.Name}} is not a command, so nothing was run. Type / to see the commands, or press Ctrl+Enter to send it as a message.",
		"command.unknownOption": "“{{.Argument}}” is not one of the choices: {{.Choices}}.",
	},
	"zh": {
		"command.close":         "关闭",
		"command.current":       "当前",
		"command.early":         "命令尚未加载完。如果 /{{.Name}} 是其中之一，届时会自动发送。按 Ctrl+Enter 可立即发送。",
		"command.empty":         "没有可选项。",
		"command.files":         "文件",
		"command.filesFailed":   "无法列出文件。{{.Cause}}",
		"command.filter":        "筛选选项",
		"command.loadFailed":    "无法加载选项。{{.Cause}}",
		"command.loading":       "正在加载选项…",
		"command.lookAlike":     "没有 /{{.Name}} 这个命令，什么也没有运行。是想输入 /{{.Like}} 吗？如要作为消息发送，请在前面加上别的文字。",
		"command.menu":          "命令",
		"command.more":          "另有 {{.Count}} 项",
		"command.noMatch":       "没有匹配的选项。",
		"command.options":       "选项",
		"command.retry":         "重试",
		"command.selectFailed":  "操作没有成功。{{.Cause}}",
		"command.selecting":     "正在处理“{{.Option}}”…",
		"command.sendAnyway":    "作为消息发送",
		"command.separator":     "、",
		"command.unknown":       "没有 /{{.Name}} 这个命令，什么也没有运行。输入 / 可查看全部命令，按 Ctrl+Enter 可作为消息发送。",
		"command.unknownOption": "没有“{{.Argument}}”这个选项。可选：{{.Choices}}。",
	},
}
