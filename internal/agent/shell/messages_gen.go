// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package shell

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"caveat":              "Below Full access, each command asks first.",
		"end.lowered":         "The session’s preset was lowered.",
		"end.omitted":         "{{.Size}} from the middle of the output is left out.",
		"end.status":          "Exit status {{.Status}}.",
		"error.empty":         "There is no command to run. Type one after the !.",
		"error.long":          "The command is longer than {{.Limit}}, so it was not run. Save it as a script and run that.",
		"error.nul":           "The command contains a NUL character, so it was not run.",
		"error.run":           "Running the command failed: {{.Cause}}",
		"hint.git":            "Under {{.Preset}}, git cannot change its config, or a file that runs by itself, so this may be only partly done. Check git status. To finish, or to go back with git checkout -f, start the line with !.",
		"hint.hidden":         "Under {{.Preset}}, a command cannot see your files outside the project. If it needs to, start the line with ! to be asked.",
		"hint.network":        "Under {{.Preset}}, a command reaches a network only through the proxy in HTTPS_PROXY. If it cannot use that, start the line with ! to be asked.",
		"hint.readOnly":       "Under {{.Preset}}, a command cannot write the project’s files or yours. If it needs to, pick another preset, or start the line with ! to be asked.",
		"hint.workspaceWrite": "Under {{.Preset}}, a command cannot write outside the project, or change what would run by itself, such as git’s config and hooks, or packages that are linked in from outside. If it needs to, start the line with ! to be asked.",
		"request.noSandbox":   "There is no sandbox on this system. Run this command unconfined? It can do anything that you can.",
		"request.once":        "Run this command once outside the sandbox? It can do anything that you can.",
	},
	"zh": {
		"caveat":              "在 Full access 之下，每条命令都会先询问。",
		"end.lowered":         "会话的权限预设已调低。",
		"end.omitted":         "输出中间的 {{.Size}} 已省略。",
		"end.status":          "退出状态 {{.Status}}。",
		"error.empty":         "没有可运行的命令。请在 ! 后面输入命令。",
		"error.long":          "命令超过 {{.Limit}}，未运行。请把它存为脚本再运行。",
		"error.nul":           "命令含有 NUL 字符，未运行。",
		"error.run":           "运行命令失败：{{.Cause}}",
		"hint.git":            "在 {{.Preset}} 下，git 不能修改自己的配置或会自行运行的文件，因此这条命令可能只完成了一部分。请查看 git status。要完成它，或用 git checkout -f 退回，请在行首加 !。",
		"hint.hidden":         "在 {{.Preset}} 下，命令看不到你在项目之外的文件。如有需要，请以 ! 开头来请求批准。",
		"hint.network":        "在 {{.Preset}} 下，命令只能通过 HTTPS_PROXY 中的代理联网。如果它用不了代理，请以 ! 开头来请求批准。",
		"hint.readOnly":       "在 {{.Preset}} 下，命令不能写入项目的文件或你的文件。如有需要，请另选权限预设，或以 ! 开头来请求批准。",
		"hint.workspaceWrite": "在 {{.Preset}} 下，命令不能写到项目之外，也不能改动会自行运行的内容，例如 git 的配置和钩子。如有需要，请以 ! 开头来请求批准。",
		"request.noSandbox":   "此系统没有沙箱。要不加隔离地运行这条命令吗？你能做的事，它都能做。",
		"request.once":        "要在沙箱之外运行一次这条命令吗？你能做的事，它都能做。",
	},
}
